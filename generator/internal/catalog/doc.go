// Package catalog turns a folder of result files into runs.
//
// A load goes through these steps:
//
//  1. Walk the results folder (walk.go).
//  2. Read the metadata files, then the result files that they do not exclude.
//     Text is masked as it is read (read.go, metadata.go, privacy.go).
//  3. Drop records that are stored twice (twins.go).
//  4. Decide which records make one run (group.go, split.go, snap.go).
//  5. Merge each run's records and lay its metadata over them (merge.go, describe.go).
//  6. Give each run an id (ids.go).
//
// Only step 2 is costly, so only that step is parallel and cached. What it
// returns is shared between loads and never changed afterwards.
//
// It imports formats, launch, tomlfile, run, slug, units and diag.
package catalog
