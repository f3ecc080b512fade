// Package catalog turns a folder of result files into runs, and accounts for every file.
//
// A load goes through these steps:
//
//  1. Walk the results folder (walk.go).
//  2. Read the metadata files, and match their rules against each path (package metadata).
//  3. Read the result files that they do not exclude (packages formats and privacy).
//  4. Decide which records make one run (package grouping).
//  5. Make each run of its records, its metadata and its launch (package merging).
//  6. Hide in every run what was found in any (withhold.go).
//  7. Give each run a variant, an id and its other addresses (package ids).
//
// Only reading is costly, so only that is parallel and cached. What it
// returns is shared between loads and never changed afterwards.
package catalog
