package generator

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/publish"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/units"
)

// ledger tallies the files that give the site its figures.
func (s *loadedSite) ledger() (publish.Ledger, error) {
	ledger := publish.Ledger{}
	for _, file := range s.FilesThatAre(catalog.Read) {
		data, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, diag.Unreadable(file.Path, err)
		}
		key := publish.LedgerKey(file.PublicName) // Masking may give two files one name.
		ledger[key] = publish.Tally{Figures: ledger[key].Figures + file.Figures, Numbers: ledger[key].Numbers + pasted.CountNumbers(data)}
	}
	return ledger, nil
}

// refuseLoss fails if a file that is still there, and not left out by its owner,
// no longer gives figures that are published. A full disk, a checkout without
// Git LFS or a damaged header does that without any error.
func (p *publishing) refuseLoss(published publish.Ledger) error {
	var losses []*diag.Problem
	for _, file := range p.loaded.FilesThatAre(catalog.Read, catalog.NoResult, catalog.Unread) {
		key := publish.LedgerKey(file.PublicName)
		before, now := published[key], p.ledger[key]
		if p.AllowRemoval || !now.Loses(before) {
			continue
		}
		what := fmt.Sprintf("this gave %s to the published site, and now ", units.Count(before.Figures, "figure"))
		if file.Fate == catalog.Read {
			what += "gives " + units.Int(now.Figures)
		} else {
			what += "is " + file.What
		}
		losses = append(losses, &diag.Problem{File: file.Path, What: what, Cure: cmp.Or(file.Cure, "restore the file")})
	}
	if reportProblems(p.stderr(), losses); len(losses) > 0 {
		return errors.New("nothing was published, as figures would be lost; to remove them, delete or exclude their files, or pass --allow-removal")
	}
	return nil
}
