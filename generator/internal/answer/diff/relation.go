package diff

import (
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Request is what the person who asks for a diff has said about its runs.
type Request struct {
	Ordered bool // B follows A, whatever their dates
	Gate    bool // a script wants to know whether B regressed
}

// Relate decides whether B is A's rival, its repeat or its successor.
func (d *Difference) Relate(asked Request) {
	if namesBaseline(d.B, d.A) || asked.Ordered && asked.Gate {
		d.Rival, d.Repeat = false, false
		return
	}
	d.Rival = d.unlike() || !asked.Ordered && !mayBeLater(d.B, d.A) || !asked.Gate && d.otherName()
	d.Repeat = !asked.Gate && d.unchanged()
}

// A change in one of these settings makes a rival of a run, not a successor.
var (
	RivalSettings = []string{
		setup.SettingModel, setup.SettingGPU, setup.SettingGPUCount, setup.SettingCPU, setup.SettingEngine, setup.SettingBackend,
	}
	// NameSettings tell quantizations and their vendors apart, which a gate does not.
	NameSettings = []string{setup.SettingModel, setup.SettingRepo}
)

func anyOf(pairs []setup.Pair, names []string) bool {
	return slices.ContainsFunc(pairs, func(p setup.Pair) bool { return slices.Contains(names, p.Name) })
}

// unlike reports whether the runs are of different models, machines or engines.
func (d *Difference) unlike() bool {
	return otherEngine(d.A, d.B) || anyOf(d.Settings.Substantial(), RivalSettings)
}

// otherName reports whether the runs' names differ in more than a version or a date.
func (d *Difference) otherName() bool {
	return Lineage(d.A) != Lineage(d.B) || anyOf(d.Settings.Changed, NameSettings)
}

// unchanged reports whether only noise is known to part the runs. A failure is no noise.
func (d *Difference) unchanged() bool {
	s := &d.Settings
	return len(s.Changed)+len(s.Extra) == 0 && !s.UnlistedDiffer && Undated(d.A) == Undated(d.B) &&
		!Failed(d.A) && !Failed(d.B) && d.Count(match.Lost)+d.Count(match.Gained) == 0
}

var (
	dateInName    = regexp.MustCompile(`\b20\d\d[- ]?\d\d[- ]?\d\d([-t ]?\d\d([-: ]?\d\d){1,2}z?)?\b`)
	versionInName = regexp.MustCompile(`\b(v?\d+(\.\d+)+(\.?(rc|post|dev)\d*)*|v\d+|b\d{3,})\b`)
)

// Undated returns a run's name without its dates.
func Undated(r *run.Run) string {
	return without(dateInName, strings.ReplaceAll(strings.ToLower(ShortName(r)), "_", " "))
}

// Lineage returns what a run's name shares with its successors': all but dates and versions.
func Lineage(r *run.Run) string {
	name := " " + without(versionInName, Undated(r)) + " "
	// A commit looks like no version, but the run says that it is one.
	return strings.TrimSpace(strings.Replace(name, " "+strings.ToLower(r.Engine.Version)+" ", " ", 1))
}

func without(part *regexp.Regexp, name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(part.ReplaceAllString(name, " "), "-", " ")), " ")
}
