// Package formula gives runs the metrics of their site's owner: it describes
// each score, figure and [[metric]], and works out the formulas.
//
// It imports config, and packages of base and model.
package formula
