package grouping

import (
	"cmp"
	"encoding/binary"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/serving"
	"benchsite/generator/internal/model/run"
)

// shapeOf hashes a run's cells and their speeds to the two decimals that a
// printed table keeps.
func shapeOf(r *run.Run) uint64 {
	data := append(make([]byte, 0, 1024), r.Tool.Name...)
	for i := range r.Measurements {
		m := &r.Measurements[i]
		for _, v := range [...]float64{float64(m.Context), float64(m.Concurrency), m.RequestRate, m.TotalTPS.Or(-1)} {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(math.Round(v*100)))
		}
	}
	return xxhash.Sum64(data)
}

// maxTwinChecks bounds the comparisons per record, for folders full of look-alikes.
const maxTwinChecks = 50

// dropTwins keeps one of each record that is stored more than once. A copy
// counts as such in the same folder or one above, where summaries are written.
// Anywhere else it was put on purpose.
func dropTwins(parts []*Part) []*Part {
	if len(parts) < 2 {
		return parts
	}
	dropped := map[*Part]bool{}
	for _, alike := range lists.Grouped(parts, func(p *Part) uint64 { return p.shape }) {
		if len(alike) < 2 || len(alike[0].Run.Measurements) == 0 || alike[0].Failed() {
			continue
		}
		slices.SortStableFunc(alike, betterCopy)
		var kept []*Part
		for _, p := range alike {
			recent := kept[max(0, len(kept)-maxTwinChecks):]
			if i := slices.IndexFunc(recent, p.isTwin); i >= 0 {
				recent[i].Twins, dropped[p] = append(append(recent[i].Twins, p.Twins...), p.Source), true
			} else {
				kept = append(kept, p)
			}
		}
	}
	return slices.DeleteFunc(parts, func(p *Part) bool { return dropped[p] })
}

// dropPrinted drops each console block whose result is stored in full too. The
// block is rounded and may lack the load, but its counts are exact, and so
// unlikely to recur that it does not matter where it lies.
func dropPrinted(parts []*Part) []*Part {
	isPrinted := func(p *Part) bool { return p.Source.Format.Has(reader.Printed) }
	if !slices.ContainsFunc(parts, isPrinted) {
		return parts
	}
	stored := map[string]*Part{}
	for _, p := range parts {
		if form := serving.PrintedForm(&p.Run); form != "" && !isPrinted(p) && stored[form] == nil {
			stored[form] = p
		}
	}
	return slices.DeleteFunc(parts, func(p *Part) bool {
		full := stored[serving.PrintedForm(&p.Run)]
		if !isPrinted(p) || full == nil || p.Source.Sidecar != nil && p.Source.Sidecar != full.Source.Sidecar {
			return false
		}
		full.Twins = append(full.Twins, p.Source)
		return true
	})
}

// betterCopy puts first the copy with metadata of its own, then the one that is
// no summary, then the one that says most.
func betterCopy(a, b *Part) int {
	rank := func(p *Part) []int {
		return []int{
			-len(p.Layers), -strings.Count(p.Source.Rel, "/"), len(p.Source.Records),
			lists.OneIf(!p.Source.Format.Has(reader.JSON)), lists.OneIf(p.Run.Date == ""), lists.OneIf(p.Run.Tool.Version == ""),
			lists.OneIf(p.Run.Model.Label() == ""), -len(p.Run.Launch.Settings), len(p.Source.Rel),
		}
	}
	return cmp.Or(slices.Compare(rank(a), rank(b)), cmp.Compare(a.Source.Rel, b.Source.Rel))
}

// isTwin reports whether p is the record that kept holds, given equal shapes.
func (p *Part) isTwin(kept *Part) bool {
	a, b := p.Source, kept.Source
	near := a.RunFile != nil || a.Dir == b.Dir || disk.IsAbove(a.Dir, b.Dir) || disk.IsAbove(b.Dir, a.Dir)
	described := a.Sidecar != nil && a.Sidecar != b.Sidecar
	if p.UnderRule() {
		described = described || a == b && a.hasOwnFormat() || p.Identity() != kept.Identity()
	}
	if !near || described || run.Differ(p.RunNumber, kept.RunNumber) {
		return false
	}
	sameFormat := a.Format == b.Format
	sameName := a != b && disk.Stem(path.Base(a.Rel)) == disk.Stem(path.Base(b.Rel)) && a.Dir == b.Dir
	if sameFormat && (run.Differ(p.Run.Date, kept.Run.Date) || !sameName && p.Setup != kept.Setup) {
		return false
	}
	if !sameName && !p.hasFingerprint(kept) {
		return false
	}
	// Two steady repeats can agree in one rounded figure, but hardly in all.
	rounded := !sameFormat || sameName
	return slices.EqualFunc(p.Cells, kept.Cells, func(x, y run.Measurement) bool {
		return x.Phase == y.Phase && agree(x.TotalTPS, y.TotalTPS, rounded) && agree(x.TTFTMs, y.TTFTMs, rounded) &&
			agree(x.TotalTPSStddev, y.TotalTPSStddev, rounded) && (rounded || x.Figures == y.Figures)
	})
}

// hasFingerprint reports whether two records share more than a speed or two,
// which another model may well have too.
func (p *Part) hasFingerprint(other *Part) bool {
	const convincing = 3 // figures
	if p.Run.Date != "" && p.Run.Date == other.Run.Date {
		return true
	}
	shared := lists.OneIf(p.Run.Model.Label() != "" && p.Run.Model.Label() == other.Run.Model.Label())
	for i := range min(len(p.Cells), len(other.Cells), convincing) {
		x, y := &p.Cells[i], &other.Cells[i]
		shared += 1 + lists.OneIf(x.TotalTPSStddev.Known() && y.TotalTPSStddev.Known()) + 2*lists.OneIf(x.DurationS.Known() && y.DurationS.Known())
	}
	return shared >= convincing
}

func agree(a, b run.Number, rounded bool) bool {
	if !rounded {
		return a == b
	}
	return !a.Known() || !b.Known() || math.Abs(a.Or(0)-b.Or(0)) <= 0.00501
}
