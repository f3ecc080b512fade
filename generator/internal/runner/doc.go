// Package runner measures a live server into a folder under results/, where
// the rest of the program reads it like any other result.
//
// [Run] goes through these steps:
//
//  1. It reads what is saved under the run's name, and starts the server if
//     the benchmark says how (package process).
//  2. It asks the server what it is (engine) and looks at the machine (host).
//     A saved run goes on only if neither they nor the settings have changed.
//  3. It plans the cells and shows the plan.
//  4. It measures each cell (measure), saves run.json, and shows where it
//     stands (progress).
package runner
