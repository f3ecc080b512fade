package setup

import (
	"cmp"
	"slices"
	"strings"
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
	// NamesDiffer is set when the runs' variants differ in words that no change
	// explains, so that something may differ that nobody described.
	NamesDiffer bool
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
		either := cmp.Or(x, y)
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
	d.Changes = d.decisions(d.changed(SettingModel) && d.changed(SettingQuantization) && Family(a.Run) == Family(b.Run))
	d.NamesDiffer = d.unexplained(a.Run.Variant, b.Run.Variant)
	return d
}

// sideBySide puts the settings of one name together, with the zero Setting for
// the side that has none, in the order of a setup.
func sideBySide(a, b []Setting) [][2]Setting {
	pairs := make([][2]Setting, len(a), len(a)+4)
	place := make(map[string]int, len(a))
	for i, s := range a {
		pairs[i][0], place[s.Name] = s, i
	}
	for _, s := range b {
		if i, ok := place[s.Name]; ok {
			pairs[i][1] = s
		} else {
			pairs = append(pairs, [2]Setting{1: s})
		}
	}
	if len(pairs) > len(a) {
		slices.SortStableFunc(pairs, func(p, q [2]Setting) int { return cmp.Or(p[0], p[1]).compare(cmp.Or(q[0], q[1])) })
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
	return cmp.Or(place(s)-place(other), falseFirst(s.Group == GroupLaunch, other.Group == GroupLaunch), cmp.Compare(s.Name, other.Name))
}

func (d *Difference) changed(name string) bool {
	return slices.ContainsFunc(d.Changed, func(p Pair) bool { return p.Name == name })
}

// decisions drops from the changed settings those that follow from another, and
// joins the keys of a JSON flag. Requantized says that the models' names differ
// only by their quantization.
func (d *Difference) decisions(requantized bool) []Pair {
	var list []Pair
	for i, p := range d.Changed {
		if p.Name == SettingModel && requantized || slices.ContainsFunc(Follows[p.Name], d.changed) || d.restated(p) {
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

// restated reports whether an own setting says what a launch flag does under
// another name, as the variable of a sweep does.
func (d *Difference) restated(p Pair) bool {
	return p.Group == GroupLaunch && slices.ContainsFunc(d.Changed, func(own Pair) bool {
		return own.Group == GroupOwn && own.A == p.A && own.B == p.B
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

// unexplained reports whether two variants still differ without the words that
// are made of the names and values of the changed settings.
func (d *Difference) unexplained(a, b string) bool {
	if a == b {
		return false
	}
	var said []string
	for _, p := range d.Changed {
		said = slices.Concat(said, pieces(p.Name), pieces(p.A), pieces(p.B))
	}
	rest := func(variant string) []string {
		words := strings.FieldsFunc(variant, func(c rune) bool { return c == ' ' || c == '-' })
		return slices.DeleteFunc(words, func(word string) bool {
			return !slices.ContainsFunc(pieces(word), func(piece string) bool { return !slices.Contains(said, piece) })
		})
	}
	return !slices.Equal(rest(a), rest(b))
}

// pieces splits text into its runs of letters and its runs of digits.
func pieces(text string) (list []string) {
	for _, word := range Words(text) {
		for word != "" {
			end := len(word) - len(strings.TrimLeft(word, digits))
			if end == 0 {
				if end = strings.IndexAny(word, digits); end < 0 {
					end = len(word)
				}
			}
			list, word = append(list, word[:end]), word[end:]
		}
	}
	return list
}
