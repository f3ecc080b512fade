package project

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/model/units"
)

// ReportSkipped speaks of skipped files only where a result may be missed.
func ReportSkipped(w io.Writer, cat *catalog.Catalog) {
	// Nobody expects a result of a README, or of the facts that a rule looks up.
	others := lists.Count(cat.FilesThatAre(catalog.NoResult), func(f catalog.File) bool {
		return !f.LookedUp && !strings.HasPrefix(filepath.Base(f.Path), "README")
	})
	switch lookalikes := len(cat.FilesThatAre(catalog.Unread)); {
	case lookalikes > 0:
		fmt.Fprintf(w, "Skipped %s that may hold results; see benchsite check.\n", units.Count(lookalikes, "file"))
	case others > 0 && len(cat.Runs) == 0:
		fmt.Fprintf(w, "Skipped %s with no speed result; see benchsite check.\n", units.Count(others, "file"))
	}
}

// Report prints a line for each problem, but only the first few of one warning.
func Report(w io.Writer, problems ...*diag.Problem) {
	const few = 3
	total, seen := map[string]int{}, map[string]int{}
	for _, problem := range problems {
		total[problem.What] += lists.OneIf(problem.Warning)
	}
	for _, problem := range problems {
		seen[problem.What] += lists.OneIf(problem.Warning)
		if !problem.Warning || seen[problem.What] <= few {
			fmt.Fprintln(w, diag.Printable(problem.Error()))
		} else if seen[problem.What] == few+1 {
			fmt.Fprintf(w, "  and %s more like this\n", units.Int(total[problem.What]-few))
		}
	}
}

// FailOnErrors sums up the problems, already reported, that are more than warnings.
func FailOnErrors(problems []*diag.Problem) error {
	broken := map[string]bool{}
	for _, problem := range problems {
		if !problem.Warning {
			broken[problem.File] = true
		}
	}
	if len(broken) == 0 {
		return nil
	}
	return fmt.Errorf("%s to mend; see above", units.Count(len(broken), "broken file"))
}

// NoRuns says why the catalog of a path has no run.
func NoRuns(path string, cat *catalog.Catalog) error {
	what := "no benchmark results"
	switch leftOut, unread := cat.FilesThatAre(catalog.LeftOut), cat.FilesThatAre(catalog.Unread); {
	case slices.ContainsFunc(cat.Problems, diag.IsError):
		first := *cat.Problems[slices.IndexFunc(cat.Problems, diag.IsError)]
		first.What, first.Cure = "no run could be read", "mend this first; see above"
		return &first
	case leftOut != nil:
		return &diag.Problem{File: path, What: "every result is left out", Cure: "the first is " + leftOut[0].What}
	case unread != nil:
		return &diag.Problem{File: unread[0].Path, What: "no benchmark results: this is " + unread[0].What, Cure: unread[0].Cure}
	case len(cat.Files) == 1 && filepath.Clean(cat.Files[0].Path) == filepath.Clean(path):
		what = "not a speed result: " + cat.Files[0].What
	}
	return &diag.Problem{File: path, What: what, Cure: "benchsite reads the files of " + strings.Join(formats.Names(), ", ")}
}
