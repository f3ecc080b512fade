package tomlfile

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

// fields are the keys of a table.
type fields map[string]reflect.StructField

var fieldCache sync.Map // reflect.Type to fields

func fieldsOf(table reflect.Type) fields {
	if known, ok := fieldCache.Load(table); ok {
		return known.(fields)
	}
	found := fields{}
	for _, field := range reflect.VisibleFields(table) {
		if name, _, _ := strings.Cut(field.Tag.Get("toml"), ","); name != "" && name != "-" {
			found[name] = field
		}
	}
	fieldCache.Store(table, found)
	return found
}

func (f fields) names() []string { return slices.Sorted(maps.Keys(f)) }

// reportUnknown warns of an unknown key. One that was to keep something private is an error.
func (d *Doc) reportUnknown(path []string, value any, known fields) {
	name := path[len(path)-1]
	cure := "the keys here are " + strings.Join(known.names(), ", ")
	if _, here := known[strings.ToLower(name)]; here {
		cure = fmt.Sprintf("did you mean %q?", strings.ToLower(name))
	} else if homes := d.homesOf(strings.ToLower(name)); len(homes) > 0 {
		cure = "it belongs " + strings.Join(homes, " or ")
	} else if near := Nearest(name, known.names()); near != "" {
		cure = fmt.Sprintf("did you mean %q?", near)
	}
	problem := d.at(d.spots[joinPath(path)].key, fmt.Sprintf("unknown key %.80q", keyName(path)), cure)
	problem.Warning = !withholds(name, value)
	d.problems = append(d.problems, problem)
}

// homesOf says which tables have a key of this name.
func (d *Doc) homesOf(name string) []string {
	var homes []string
	top := fieldsOf(d.root)
	if _, ok := top[name]; ok {
		homes = append(homes, "at the top of the file, above the first [table]")
	}
	for _, table := range top.names() {
		if t := top[table].Type; t.Kind() == reflect.Struct && fieldsOf(t)[name].Name != "" {
			homes = append(homes, "under ["+table+"]")
		}
	}
	return homes
}

// Nearest returns the candidate that word is probably a slip for, or "".
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, least := "", min(2+len(word)/4, len(word)-1, 5)
	for _, candidate := range candidates {
		if abs := max(len(word)-len(candidate), len(candidate)-len(word)); abs < least {
			if distance := levenshtein.ComputeDistance(word, candidate); distance < least {
				best, least = candidate, distance
			}
		}
	}
	if best != "" {
		return best
	}
	for _, candidate := range candidates { // "vram" for "vram_gb", "gpu_name" for "gpu"
		if strings.HasPrefix(candidate, word+"_") || strings.HasSuffix(candidate, "_"+word) ||
			strings.HasPrefix(word, candidate+"_") || len(word) >= 4 && strings.HasPrefix(candidate, word) {
			return candidate
		}
	}
	return ""
}

// withholds reports whether a key is, or is a slip for, one that keeps something from being published.
func withholds(name string, value any) bool {
	return MeansDraft(name, value) || slipFor("exclude", name) || slipFor("hide", name) || slipFor("privacy", name)
}

// MeansDraft reports whether a key and its value are "draft = true", or a slip for it.
func MeansDraft(name string, value any) bool {
	return switchWords[strings.ToLower(fmt.Sprint(value))] && (slipFor("draft", name) || strings.HasSuffix(strings.ToLower(name), "_draft"))
}

func slipFor(key, name string) bool {
	return levenshtein.ComputeDistance(strings.ToLower(name), key) <= 1+len(key)/5
}

// reportSwallowed finds a draft or an exclusion that was typed below the header of a table of free names.
func (d *Doc) reportSwallowed(table map[string]any, path []string) {
	for name, value := range table {
		_, isList := value.([]any)
		offset := d.spots[joinPath(child(path, name))].key
		line := d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1:]
		opensLine := bytes.HasPrefix(bytes.TrimSpace(line), []byte(name))
		if opensLine && (strings.EqualFold(name, "draft") && value == true || strings.EqualFold(name, "exclude") && isList) {
			d.problems = append(d.problems, d.at(offset, fmt.Sprintf("%s has no effect under [%s]", name, keyName(path)),
				"move it above the first [table], or put its value in quotes if it belongs here"))
		}
	}
}
