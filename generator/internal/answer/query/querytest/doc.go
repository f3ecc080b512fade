// Package querytest generates sites and queries for the tests of every place that answers one.
package querytest
