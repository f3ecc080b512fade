// Package compare sets runs against each other: the [Diff] of two, the names
// under which runs belong together, rankings, baselines, and the answers that
// are built on these.
//
// Everything here is a pure function of runs, and none compares all pairs of
// a site. Results point into the runs they came from and change none of them.
//
// It returns data, which package words puts into English. It imports only
// shared packages.
package compare
