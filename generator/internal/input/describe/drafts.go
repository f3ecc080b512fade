package describe

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// A meaning is what a column may be, going by its name.
type meaning struct {
	key   string
	names *regexp.Regexp
}

// named matches a column, or the last field of a path into JSON, that has one of the names.
func named(names string) *regexp.Regexp { return regexp.MustCompile(`(?i)(^|\.)(` + names + `)$`) }

var (
	runKeys = []meaning{
		{"model.name", named(`model([_ ]?(name|id))?`)},
		{"engine.name", named(`engine|framework|runtime`)},
		{"engine.backend", named(`backend`)},
		{"engine.quantization", named(`quant|quantization`)},
		{"hardware.gpu", named(`(gpu|hardware|device)([_ .]name)?`)},
	}
	cellKeys = []meaning{
		{"context", named(`(prompt|input)[_ ](tokens|len|length|size)|depth|isl`)},
		{"output_length", named(`(output|completion|gen)[_ ](tokens|len|length)|osl`)},
		{"concurrency", named(`concurrency|users|batch[_ ]size`)},
	}
	// vagueContext is as often the server's limit, so it counts only where nothing else gives a length.
	vagueContext = meaning{"context", named(`(context|ctx)([_ ](tokens|len|length|size))?`)}
	testName     = regexp.MustCompile(`(?i)(?:\b|_)(pp|tg) ?(\d+)`)
	phases       = []meaning{
		{"prefill", regexp.MustCompile(`(?i)prefill|prompt|(\b|_)pp(\b|[_\d])`)},
		{"decode", regexp.MustCompile(`(?i)decod|gen|predict|eval|(\b|_)tg(\b|[_\d])`)},
		{"?", regexp.MustCompile(``)},
	}
)

// A table is a file of speeds that no reader knows.
type table struct {
	path            string // under the results, with slashes
	columns, speeds []string
}

// drafts returns a commented rule for each of the commonest formats that no reader
// knows. A name cannot show what a speed counts, so a person must put each in force.
func drafts(found *catalog.Catalog) []string {
	const most = 3
	var tables []table
	for _, f := range found.FilesThatAre(catalog.Unread) {
		if !strings.HasSuffix(f.Cure, reader.CureRule) && !strings.HasSuffix(f.Cure, reader.CureFields) {
			continue
		}
		columns, _ := disk.Parse(nil, f.Path, "", pasted.MaxFileSize, new([]byte), own.Columns) // What cannot be read gets no draft.
		columns = slices.DeleteFunc(columns, func(name string) bool { return name == "" || strings.ContainsAny(name, "{}") })
		if speeds, _ := lists.Partition(slices.Clone(columns), pasted.SpeedName.MatchString); len(speeds) > 0 {
			tables = append(tables, table{filepath.ToSlash(disk.Relative(found.Results, f.Path)), columns, speeds})
		}
	}
	formats := lists.Grouped(tables, func(t table) string {
		return fmt.Sprint(path.Ext(t.path), t.speeds, t.columns[:min(len(t.columns), 3)])
	})
	slices.SortStableFunc(formats, func(a, b []table) int { return len(b) - len(a) })
	return lists.Mapped(formats[:min(len(formats), most)], draft)
}

func draft(files []table) string {
	const mostListed = 40
	t, unused := files[0], slices.Clone(files[0].columns)
	take := func(m meaning, from []string) (template string) {
		i := slices.IndexFunc(from, func(name string) bool { return m.names.MatchString(name) && slices.Contains(unused, name) })
		if i < 0 {
			return ""
		}
		name := from[i]
		unused = slices.DeleteFunc(unused, func(other string) bool { return other == name })
		return fmt.Sprintf("%q", "{"+name+"}")
	}
	lines := []string{"[[match]]", fmt.Sprintf("files = %q", patternOf(files))}
	for _, m := range runKeys {
		if template := take(m, t.columns); template != "" {
			lines = append(lines, m.key+" = "+template)
		}
	}
	keys := map[string]string{"concurrency": "1"}
	for _, m := range cellKeys {
		keys[m.key] = cmp.Or(take(m, t.columns), keys[m.key])
	}
	if keys["context"] == "" && !slices.ContainsFunc(t.speeds, testName.MatchString) {
		keys["context"] = take(vagueContext, t.columns)
	}
	lines = append(lines, "cells = [")
	cells := len(lines)
	for _, phase := range phases {
		if phase.key == "?" && len(lines) > cells {
			break
		}
		if template := take(phase, t.speeds); template != "" {
			lines = append(lines, fmt.Sprintf("  {phase = %q, %stotal_tps = %s},", phase.key, keysOf(template, keys), template))
		}
	}
	lines = append(lines, "]")
	if len(unused) > 0 {
		lines = append(lines, fmt.Sprintf("# Other columns: %q", unused[:min(len(unused), mostListed)]))
	}
	return fmt.Sprintf(draftHead, t.path) + "# " + strings.Join(lines, "\n# ") + "\n"
}

// keysOf writes the keys of a speed's cell. Its name, such as pp512, gives the lengths that no column does.
func keysOf(speed string, columns map[string]string) string {
	var text strings.Builder
	var stated map[string]string
	if test := testName.FindStringSubmatch(strings.ToLower(speed)); test != nil {
		stated = map[string]map[string]string{"pp": {"context": test[2]}, "tg": {"context": "0", "output_length": test[2]}}[test[1]]
	}
	for _, m := range cellKeys {
		if value := cmp.Or(columns[m.key], stated[m.key]); value != "" {
			fmt.Fprintf(&text, "%s = %s, ", m.key, value)
		}
	}
	return text.String()
}

const draftHead = `
# A draft for files such as %q.
# Check what each speed counts ("prefill", "decode" or "end_to_end"), and that context is the prompt's
# length. Name what else tells runs apart, as in settings.NAME = "{column}", and uncomment it.
`

// patternOf returns a pattern for files: the words that their names begin with, and their extension.
func patternOf(files []table) string {
	first := files[0].path
	if len(files) == 1 && plain.MatchString(first) {
		return "/" + first
	}
	start := strings.TrimSuffix(path.Base(first), path.Ext(first))
	for !plain.MatchString(start) || !all(files, func(t table) bool { return strings.HasPrefix(path.Base(t.path), start) }) {
		start = start[:1+strings.LastIndexAny(start[:len(start)-1], "_-.")]
	}
	return start + "*" + path.Ext(first)
}
