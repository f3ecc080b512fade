// Package comparetest generates runs for the tests of comparisons. They are
// drawn from few choices, so that two of them often nearly match.
//
// It imports only run.
package comparetest
