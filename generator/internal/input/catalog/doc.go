// Package catalog turns a folder of result files into runs.
//
// A load goes through these steps:
//
//  1. Walk the results folder (walk.go).
//  2. Read the metadata files, and match their rules against each path
//     (metadata.go, rule.go, match.go).
//  3. Read the result files that they do not exclude. Text is masked as it is
//     read (read.go, own.go, privacy.go).
//  4. Drop records that are stored twice (twins.go).
//  5. Decide which records make one run, by their metadata and by the words of
//     their names that nothing explains (group.go, names.go, cellwords.go, failures.go).
//  6. Merge each run's records and lay its metadata over them (merge.go, describe.go).
//  7. Give each run a variant, an id and its other addresses (variant.go, ids.go, addresses.go).
//
// Only reading is costly, so only that is parallel and cached. What it
// returns is shared between loads and never changed afterwards.
//
// It imports config, formats, launch, tomlfile and shared packages.
package catalog
