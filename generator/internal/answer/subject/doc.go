// Package subject groups the runs of one model, device, engine and tool, and
// orders them by version and date. Effects and history search these groups, and
// so never compare all pairs of a site.
package subject
