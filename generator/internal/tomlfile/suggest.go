package tomlfile

import (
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

func (d *Doc) warnUnknown(path []string, known fields) {
	name := path[len(path)-1]
	cure := "the keys here are " + strings.Join(known.names(), ", ")
	if homes := d.homesOf(name); len(homes) > 0 {
		cure = "it belongs " + strings.Join(homes, " or ")
	} else if near := Nearest(name, known.names()); near != "" {
		cure = fmt.Sprintf("did you mean %q?", near)
	}
	problem := d.at(d.spots[joinPath(path)].key, fmt.Sprintf("unknown key %.80q", keyName(path)), cure)
	problem.Warning = true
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
