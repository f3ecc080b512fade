package describe

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A role is what a rule does with a column.
type role int

const (
	fixed    role = iota // spells it out
	recorded             // passes over it, as it counts repeats or the files record it
	ignored              // passes over it
	captured             // gives it the column's name
	switched             // makes a setting of whether it is there
	workload             // names the cells by it
)

var (
	counter  = regexp.MustCompile(`(?i)^(run|rep|trial|r)[-_]?\d+$`)
	moment   = regexp.MustCompile(`(?i)^(\d{6}|[\d-]{8,10}[-_T][\d:-]{4,8})$`)
	date     = regexp.MustCompile(`^20\d\d-?[01]\d-?[0-3]\d$`)
	labelled = regexp.MustCompile(`^([A-Za-z]+)([-=]).+$|^([A-Za-z]+)\d+$|^\d+([A-Za-z]+)$`)
	size     = regexp.MustCompile(`(?i)\b[\d.]+[bm]\b`)
	byPlace  = regexp.MustCompile(`^(folder|part)\d+$`)
	notWord  = regexp.MustCompile(`\W`)
)

func (l *layout) assignRoles() {
	// From the right, since of "llama/llama-8b" the second is the model.
	for at, c := range slices.Backward(l.columns) {
		values := c.distinct()
		switch {
		case len(values) < 2 && !c.optional:
		case all(values, counter.MatchString), l.givesReplies(c):
			c.role = recorded
		case all(values, moment.MatchString):
			c.role = ignored
		case l.isAboutCells(c):
			l.assignToCells(c)
		case len(values) == 1:
			c.role, c.name = switched, l.unused(strings.ToLower(notWord.ReplaceAllString(values[0], "_")))
		default:
			c.role, c.name = captured, l.dimensionOf(c)
			if c.name == "" {
				l.nameSetting(c, at)
				c.setting = l.settingOf(c)
			}
		}
	}
	for at, c := range slices.Backward(l.columns) {
		// A word of a name may be all that explains a difference, unless it goes with the model, as its maker does.
		decides := func(other *column) bool {
			return other != c && other.role == captured && (at < l.folders || other.name == "model")
		}
		if c.isNameless() && l.follows(c, decides) {
			c.role = ignored
		}
	}
	if lists.Count(l.columns, (*column).isNameless) == 1 {
		l.columns[slices.IndexFunc(l.columns, (*column).isNameless)].name = "variant"
	}
}

// isNameless reports whether nothing but its place names a capture.
func (c *column) isNameless() bool {
	return c.role == captured && c.setting == "" && byPlace.MatchString(c.name)
}

// givesReplies reports whether a column is the length of the one reply that each file timed.
func (l *layout) givesReplies(c *column) bool {
	return !c.optional && l.mostFiles(func(i int, f *file) bool {
		n := numbers.FindAllString(c.values[i], -1)
		return len(n) == 1 && measured(f, n[0], func(m run.Measurement) float64 { return float64(m.ReplyLength) })
	})
}

// settingOf returns the launch setting whose value each file records as the number in a column, or "".
func (l *layout) settingOf(c *column) string {
	for _, s := range l.files[0].runs[0].Launch.Settings {
		if !strings.Contains(s.Name, ".") && all(l.indexes(), func(i int) bool {
			value := strings.TrimSuffix(strings.TrimPrefix(c.values[i], c.prefix), c.suffix)
			return slices.ContainsFunc(l.files[i].runs[0].Launch.Settings, func(own run.Setting) bool { return own.Name == s.Name && own.Value == value })
		}) {
			return s.Name
		}
	}
	return ""
}

// follows reports whether files that are alike in some columns are alike in c too.
func (l *layout) follows(c *column, from func(*column) bool) bool {
	return all(l.peers(from), func(same []int) bool {
		return all(same, func(i int) bool { return c.values[i] == c.values[same[0]] })
	})
}

// isAboutCells reports whether files that differ only in a column measure different things.
func (l *layout) isAboutCells(c *column) bool {
	groups := l.peers(func(other *column) bool { return other != c })
	// Words that are each used once, such as "monday" and "new-fan", may mean anything.
	if values := c.distinct(); len(values) == len(l.files) && !all(values, func(v string) bool { return shape(v) == shape(values[0]) }) {
		return false
	}
	ofOneModel := func(same []int) bool {
		var repos []string
		for _, i := range same {
			repos = lists.AppendKnown(repos, l.files[i].runs[0].Model.Repo)
		}
		return len(repos) < 2
	}
	if !most(groups, ofOneModel) {
		return false
	}
	votes := 0
	for _, same := range groups {
		for n, i := range same[1:] {
			a, b := cellsOf(l.files[same[n]]), cellsOf(l.files[i])
			if c.values[same[n]] != c.values[i] && a != nil && b != nil {
				votes += vote(!slices.ContainsFunc(a, func(cell string) bool { return slices.Contains(b, cell) }))
			}
		}
	}
	return votes > 0
}

// cellsOf names what a file measured, so roughly that mean lengths agree.
func cellsOf(f *file) []string {
	const stepsPerDoubling = 4
	var cells []string
	for _, m := range f.runs[0].Measurements {
		if m.Status != run.Error {
			length := math.Round(stepsPerDoubling * math.Log2(1+float64(m.Context)))
			m.Context = 0
			cells = append(cells, fmt.Sprint(m.Key, length))
		}
	}
	return cells
}

// assignToCells leaves to the files what they record exactly. The rest is a workload.
func (l *layout) assignToCells(c *column) {
	states := func(figure func(run.Measurement) float64) bool {
		votes := 0
		for i, value := range c.values {
			if n := numbers.FindAllString(value, -1); value != "" && cellsOf(l.files[i]) != nil {
				votes += vote(len(n) == 1 && measured(l.files[i], n[0], figure))
			}
		}
		return votes > 0
	}
	exact := all(l.files, func(f *file) bool {
		return all(f.runs[0].Measurements, func(m run.Measurement) bool { return !m.MeanLengths })
	})
	switch first := c.distinct()[0]; {
	case states(loadOf):
		c.role = recorded
	case exact && states(func(m run.Measurement) float64 { return float64(cmp.Or(m.Conditions.Depth, m.Context)) }) && !l.has("context"):
		// A log that failed records no length.
		c.role, c.name = captured, "context"
		c.prefix, c.suffix, _ = strings.Cut(shape(first), "#")
	case c.optional:
		c.role = ignored
	default:
		c.role = workload
	}
}

func loadOf(m run.Measurement) float64 { return max(float64(m.Concurrency), m.RequestRate) }

func measured(f *file, number string, figure func(run.Measurement) float64) bool {
	n, err := strconv.ParseFloat(number, 64)
	return err == nil && slices.ContainsFunc(f.runs[0].Measurements, func(m run.Measurement) bool { return figure(m) == n })
}

// dimensionOf names a column by what its files record, or returns "".
func (l *layout) dimensionOf(c *column) string {
	values := c.distinct()
	names := []struct {
		name string
		fits bool
	}{
		{"date", all(values, date.MatchString)},
		{"engine", most(values, isEngine)},
		{"quant", most(c.values, isQuant)},
		{"backend", l.repeats(c, func(r *run.Run) string { return r.Engine.Backend })},
		{"version", l.repeats(c, func(r *run.Run) string { return r.Engine.Version })},
		{"build", l.repeats(c, func(r *run.Run) string { return r.Engine.Build })},
		{"gpu", l.repeats(c, func(r *run.Run) string { return r.Hardware.GPU })},
		{"model", l.isModel(c)},
	}
	for _, n := range names {
		if n.fits && !l.has(n.name) {
			return n.name
		}
	}
	return ""
}

// repeats reports whether a column spells, more briefly or more fully, a fact that its files record.
func (l *layout) repeats(c *column, fact func(*run.Run) string) bool {
	const shortest = 3
	return l.mostFiles(func(i int, f *file) bool {
		a, b := strings.Join(setup.Words(c.values[i]), ""), strings.Join(setup.Words(fact(f.runs[0])), "")
		return min(len(a), len(b)) >= shortest && (strings.HasPrefix(a, b) || strings.Contains(b, a))
	})
}

// isModel reports whether a column names the models, and not just their family.
func (l *layout) isModel(c *column) bool {
	sizes, models := map[string]string{}, map[string]bool{}
	for i, f := range l.files {
		for _, r := range f.runs {
			key, own := c.values[i]+"/"+r.Tool.Name, strings.ToLower(size.FindString(r.Model.Label()))
			if run.Differ(sizes[key], own) && !size.MatchString(c.values[i]) || r.Model.Label() != f.runs[0].Model.Label() {
				return false
			}
			sizes[key], models[r.Model.Label()] = own, true
		}
	}
	if len(models) == 1 && models[""] { // The tool records no model.
		return most(c.distinct(), size.MatchString)
	}
	if l.mostFiles(func(i int, f *file) bool {
		return size.MatchString(cmp.Or(f.runs[0].Model.Repo, f.runs[0].Model.Served)) && !size.MatchString(c.values[i])
	}) {
		return false // The recorded name says more.
	}
	if len(c.distinct()) > len(models) && l.mostFiles(func(i int, f *file) bool {
		return strings.Contains(strings.Join(setup.Words(c.values[i]), " "), strings.Join(setup.Words(f.runs[0].Model.Label()), " "))
	}) {
		return false // What it adds to the recorded name is of the setup.
	}
	// A tool may know a model only by its architecture, so a size in the path counts too.
	sized := len(c.distinct()) == len(models) && len(sizes) == len(models) && all(c.values, size.MatchString)
	return len(models) > 1 && (sized || l.mostFiles(func(i int, f *file) bool { return inModel(c.values[i], f) }))
}

func inModel(value string, f *file) bool {
	model := setup.Words(f.runs[0].Model.Label())
	return slices.ContainsFunc(setup.Words(value), func(word string) bool { return slices.Contains(model, word) })
}

func isEngine(value string) bool {
	return setup.Engine(&run.Run{Engine: run.Engine{Name: value}}).Label != value
}

func isQuant(value string) bool {
	family := func(name string) string { return setup.Family(&run.Run{Model: run.Model{Name: name}}) }
	return family("model-"+value) == family("model")
}

// nameSetting names a column by the word in all its values, as in "tp2", or else by its place.
func (l *layout) nameSetting(c *column, at int) {
	values := c.distinct()
	if m := labelled.FindStringSubmatch(values[0]); m != nil && !inModel(m[1], l.files[0]) {
		prefix, suffix := m[1]+m[2]+m[3], m[4]
		if all(values, func(v string) bool {
			other := labelled.FindStringSubmatch(v)
			return other != nil && slices.Equal(other[1:], m[1:])
		}) {
			c.name, c.prefix, c.suffix = l.unused(strings.ToLower(m[1]+m[3]+m[4])), prefix, suffix
			return
		}
	}
	if at < l.folders {
		c.name = fmt.Sprint("folder", at+1)
	} else {
		c.name = fmt.Sprint("part", 1+lists.Count(l.columns[l.folders:at], func(c *column) bool { return !c.optional }))
	}
}

// unused returns a name for a setting that is no dimension's or other column's.
func (l *layout) unused(name string) string {
	for l.has(name) || slices.ContainsFunc(setup.Dimensions, func(d setup.Dimension) bool { return d.Name == name }) {
		name += "_setting"
	}
	return name
}

func (l *layout) has(name string) bool {
	return lists.Count(l.columns, func(c *column) bool { return c.name == name }) > 0
}
