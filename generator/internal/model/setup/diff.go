package setup

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// A Pair is one setting in two setups.
type Pair struct {
	Group    Group
	Name     string
	Label    string
	A, B     string
	InA, InB bool // whether each setup has the setting at all
}

// A Difference sorts the settings of two setups by whether they differ.
type Difference struct {
	// Changes has an entry for each decision that differs, and is what counts
	// wherever changes are counted or named.
	Changes []Pair
	// Changed has every setting that differs, with those that only follow from
	// a decision, as an image does from a version.
	Changed []Pair
	Same    []Pair
	// Unknown holds what only one setup records, or what either leaves open.
	Unknown []Pair
	// Incidental holds the ports, paths and the like that differ and do not count.
	Incidental []Pair
	// Extra holds the owner's further facts that differ, which are no settings.
	Extra []Pair
	// NamesDiffer is set when the runs' variants differ in words that no change
	// explains, so that something may differ that nobody described.
	NamesDiffer bool
	// UnlistedDiffer is set when the servers differ in options that are no settings.
	UnlistedDiffer bool
	// Requantized is set when the models' names differ only by their quantization.
	Requantized bool
}

// Unlisted returns the digest of the server options that a run's tool recorded
// and that are not among its settings, or "".
func Unlisted(r *run.Run) (digest string) {
	for _, fact := range r.Method.Facts {
		if strings.HasPrefix(fact.Name, "Other server options") {
			digest += fact.Value
		}
	}
	return digest
}

// Substantial returns the changed settings, less a model that is only requantized.
func (d *Difference) Substantial() []Pair {
	if !d.Requantized {
		return d.Changed
	}
	return slices.DeleteFunc(slices.Clone(d.Changed), func(p Pair) bool { return p.Name == SettingModel })
}

// Rows returns the changed settings as a table lists them. A flag that has the
// values of an own setting, as one filled by a sweep has, shares its row.
func (d *Difference) Rows() []Pair {
	var rows []Pair
	for _, p := range d.Changed {
		i := slices.IndexFunc(rows, func(own Pair) bool {
			return own.Group == GroupOwn && own.A == p.A && own.B == p.B && own.InA == p.InA && own.InB == p.InB
		})
		if i >= 0 && p.Group == GroupLaunch {
			rows[i].Label += ", " + p.Label
		} else {
			rows = append(rows, p)
		}
	}
	return rows
}

// Follows maps a setting to those whose change also changes it. Scripts get it as data.
var Follows = map[string][]string{
	SettingRepo:     {SettingModel, SettingQuantization},
	SettingRevision: {SettingModel, SettingQuantization, SettingRepo},
	SettingVRAM:     {SettingGPU},
	SettingVersion:  {SettingEngine},
	SettingBuild:    {SettingEngine, SettingVersion},
	"image":         {SettingEngine, SettingVersion, SettingBuild},
	"model":         {SettingModel, SettingQuantization, SettingRepo},
	"revision":      {SettingModel, SettingQuantization, SettingRepo, SettingRevision},
	"quantization":  {SettingQuantization},
}

// Diff compares two setups. A flag that only one of two recorded launches has
// is a change, and so is an own setting that only one run states.
func Diff(a, b *Setup) Difference {
	d := Difference{Same: make([]Pair, 0, len(a.Settings))}
	launched := HasLaunch(a.Run) && HasLaunch(b.Run)
	for _, sides := range sideBySide(a.Settings, b.Settings) {
		x, y := sides[0], sides[1]
		either := cmp.Or(*x, *y)
		p := Pair{either.Group, either.Name, either.Label, x.Value, y.Value, x.Name != "", y.Name != ""}
		switch both := p.InA && p.InB; {
		case both && x.Key == y.Key && (either.Incidental || !x.Open && !y.Open):
			d.Same = append(d.Same, p)
		case !both && (p.Group.Described() || p.Group == GroupLaunch && !launched):
			d.Unknown = append(d.Unknown, p)
		case x.Incidental || y.Incidental:
			d.Incidental = append(d.Incidental, p)
		case x.Open || y.Open:
			d.Unknown = append(d.Unknown, p)
		default:
			d.Changed = append(d.Changed, p)
		}
	}
	d.Requantized = d.changed(SettingModel) && d.changed(SettingQuantization) && Family(a.Run) == Family(b.Run)
	d.Changes = d.decisions()
	if x, y := Unlisted(a.Run), Unlisted(b.Run); x != "" && y != "" {
		d.UnlistedDiffer = x != y
	}
	d.Extra = differingFacts(a.Run.Extra, b.Run.Extra)
	d.NamesDiffer = d.unexplained(a.Run.Variant, b.Run.Variant)
	return d
}

// differingFacts lists a's facts that b lacks or contradicts, then those that only b has.
func differingFacts(a, b []run.Fact) (pairs []Pair) {
	find := func(facts []run.Fact, name string) (string, bool) {
		if i := slices.IndexFunc(facts, func(f run.Fact) bool { return f.Name == name }); i >= 0 {
			return facts[i].Value, true
		}
		return "", false
	}
	for i, fact := range slices.Concat(a, b) {
		p := Pair{Name: fact.Name, Label: fact.Name}
		p.A, p.InA = find(a, fact.Name)
		p.B, p.InB = find(b, fact.Name)
		if p.InA != p.InB || p.A != p.B && i < len(a) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// sideBySide puts the settings of one name together, with the zero Setting for
// the side that has none, in the order of a setup.
func sideBySide(a, b []Setting) [][2]*Setting {
	pairs, none := make([][2]*Setting, len(a), len(a)+4), &Setting{}
	for i := range a {
		pairs[i] = [2]*Setting{&a[i], none}
	}
	for j := range b {
		i := j // Most setups name the same settings.
		if i >= len(a) || a[i].Name != b[j].Name {
			i = slices.IndexFunc(a, func(s Setting) bool { return s.Name == b[j].Name })
		}
		if i >= 0 {
			pairs[i][1] = &b[j]
		} else {
			pairs = append(pairs, [2]*Setting{none, &b[j]})
		}
	}
	if len(pairs) > len(a) {
		slices.SortStableFunc(pairs, func(p, q [2]*Setting) int { return cmp.Or(*p[0], *p[1]).compare(cmp.Or(*q[0], *q[1])) })
	}
	return pairs
}

// compare puts settings in the order of a setup.
func (s Setting) compare(other Setting) int {
	place := func(s Setting) int {
		if s.Group.Described() {
			return slices.IndexFunc(Dimensions, func(d Dimension) bool { return d.Setting == s.Name })
		}
		return len(Dimensions)
	}
	return cmp.Or(place(s)-place(other), lists.OneIf(s.Group == GroupLaunch)-lists.OneIf(other.Group == GroupLaunch), cmp.Compare(s.Name, other.Name))
}

func (d *Difference) changed(name string) bool {
	return slices.ContainsFunc(d.Changed, func(p Pair) bool { return p.Name == name })
}

// decisions drops from the changed settings those that follow from another, and
// joins the keys of a JSON flag.
func (d *Difference) decisions() []Pair {
	var list []Pair
	for i, p := range d.Changed {
		if p.Name == SettingModel && d.Requantized || slices.ContainsFunc(Follows[p.Name], d.changed) || d.restated(p) {
			continue
		}
		flag := p.flag()
		inFlag := func(other Pair) bool { return other.flag() == flag }
		if slices.ContainsFunc(d.Changed[:i], inFlag) {
			continue
		}
		keys := slices.DeleteFunc(slices.Clone(d.Changed[i:]), func(other Pair) bool { return !inFlag(other) })
		if len(keys) > 1 || p.InA != p.InB && flag != p.Name && !slices.ContainsFunc(d.Same, inFlag) {
			p = joinKeys(flag, keys)
		}
		list = append(list, p)
	}
	return list
}

// restated reports whether a changed own setting, such as the variable of a
// sweep, is what changed another: on each side, it holds the other's value or
// name, or is part of that value.
func (d *Difference) restated(p Pair) bool {
	accounts := func(own, value string, set bool) bool {
		return !set || mentions(own, value) || mentions(value, own) || p.InA != p.InB && mentions(own, strings.TrimPrefix(p.flag(), "env."))
	}
	return p.Group != GroupOwn && slices.ContainsFunc(d.Changed, func(own Pair) bool {
		return own.Group == GroupOwn && accounts(own.A, p.A, p.InA) && accounts(own.B, p.B, p.InB)
	})
}

// flag returns the JSON flag that a launch setting is a key of, or else its own name.
func (p Pair) flag() string { return Flag(p.Group, p.Name) }

// Flag returns the JSON flag that a launch setting is a key of, or else its own name.
func Flag(group Group, name string) string {
	if flag, _, _ := strings.Cut(name, "."); group == GroupLaunch && flag != "env" {
		return flag
	}
	return name
}

// joinKeys writes the changed keys of a flag as its value: "method=mtp, n=3".
func joinKeys(flag string, keys []Pair) Pair {
	var a, b []string
	for _, p := range keys {
		prefix := ""
		if key, nested := strings.CutPrefix(p.Name, flag+"."); nested {
			prefix = key + "="
		}
		if p.InA {
			a = append(a, prefix+p.A)
		}
		if p.InB {
			b = append(b, prefix+p.B)
		}
	}
	return Pair{GroupLaunch, flag, flag, strings.Join(a, ", "), strings.Join(b, ", "), len(a) > 0, len(b) > 0}
}
