// Package tinymodel generates a 1 MB language model with random weights, so
// that tests and the example site can measure a real inference engine without
// downloading anything. The model says nonsense and never stops by itself.
package tinymodel
