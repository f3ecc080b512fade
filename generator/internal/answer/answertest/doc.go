// Package answertest makes runs for the tests of the answers: by hand, or at
// random from so few choices that two of them often nearly match.
package answertest
