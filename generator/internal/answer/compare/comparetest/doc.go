// Package comparetest makes runs for the tests of comparisons: by hand, or at
// random from so few choices that two of them often nearly match.
//
// It imports only run.
package comparetest
