package describe

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/catalog"
)

// offers returns a commented rule for each JSON file that is no result and lies
// beside most of them. It names the fields and never shows their values.
func offers(found *catalog.Catalog) string {
	var b strings.Builder
	results := found.FilesThatAre(catalog.Read)
	for _, same := range lists.Grouped(found.FilesThatAre(catalog.NoResult, catalog.Unread), func(f catalog.File) string { return filepath.Base(f.Path) }) {
		name, folders := filepath.Base(same[0].Path), map[string]bool{}
		for _, f := range same {
			folders[filepath.Dir(f.Path)] = true
		}
		if filepath.Ext(name) != ".json" || !most(results, func(f catalog.File) bool { return folders[filepath.Dir(f.Path)] }) {
			continue
		}
		if keys := keysFor(same[0].Path); keys != "" {
			fmt.Fprintf(&b, "\n# To publish a field of %q, uncomment the rule and the field's line.\n"+
				"# Any key can take one, such as engine.version.\n# [[match]]\n# files = \"*\"\n# lookup = %[1]q\n%s", name, keys)
		}
	}
	return b.String()
}

// keysFor returns a commented key for each text, number and switch of a JSON
// object: a row of [extra] at the top, and a setting in an object below it.
func keysFor(name string) string {
	if info, err := os.Stat(name); err != nil || info.Size() > tomlfile.MaxSize {
		return ""
	}
	var top map[string]any
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &top) != nil {
		return ""
	}
	var b strings.Builder
	offer := func(table, within string, fields map[string]any) {
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			switch fields[key].(type) {
			case string, float64, bool:
				if !notWord.MatchString(key) {
					fmt.Fprintf(&b, "# %s.%s = \"{lookup.%s%[2]s}\"\n", table, key, within)
				}
			}
		}
	}
	offer("extra", "", top)
	for _, key := range slices.Sorted(maps.Keys(top)) {
		if inner, ok := top[key].(map[string]any); ok && !notWord.MatchString(key) {
			offer("settings", key+".", inner)
		}
	}
	return b.String()
}
