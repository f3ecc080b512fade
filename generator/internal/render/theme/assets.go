package theme

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"

	"benchsite/generator/internal/base/diag"
	"benchsite/themes"
)

// Stylesheet is the name of the asset that joins a theme's assets/css/*.css.
const Stylesheet = "site.css"

// An Asset is a file whose published name holds a hash of its content, so that
// it can be cached for ever.
type Asset struct {
	Path    string
	Content []byte
}

// NewAsset names content after name and its hash.
func NewAsset(name string, content []byte) Asset {
	extension := path.Ext(name)
	sum := sha256.Sum256(content)
	return Asset{fmt.Sprintf("assets/%s.%x%s", strings.TrimSuffix(name, extension), sum[:5], extension), content}
}

// Asset returns an asset by its name under the theme's assets/, such as "js/site.js".
func (t *Theme) Asset(name string) (Asset, error) {
	asset, ok := t.assets[name]
	if !ok {
		return Asset{}, fmt.Errorf("the theme has no assets/%s", name)
	}
	return asset, nil
}

// Assets returns every asset, by path.
func (t *Theme) Assets() []Asset {
	return slices.SortedFunc(maps.Values(t.assets), func(a, b Asset) int { return cmp.Compare(a.Path, b.Path) })
}

func (t *Theme) buildAssets(sources map[string]source, accent string) error {
	t.assets = map[string]Asset{}
	var defaults, additions []byte
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		name, ok := strings.CutPrefix(file, "assets/")
		if !ok || strings.HasSuffix(name, ".d.ts") {
			continue
		}
		content, err := minified(name, sources[file])
		switch {
		case err != nil:
			return err
		case path.Dir(name) != "css" || path.Ext(name) != ".css":
			t.assets[name] = NewAsset(name, content)
		case isDefault(file):
			defaults = append(defaults, content...)
		default: // A site's further stylesheets come last, so that they win.
			additions = append(additions, content...)
		}
	}
	if accent != "" {
		defaults = fmt.Appendf(defaults, ":root{--brand:%s}", accent)
	}
	t.assets[Stylesheet] = NewAsset(Stylesheet, append(defaults, additions...))
	return nil
}

func isDefault(file string) bool {
	_, err := fs.Stat(themes.Default(), file)
	return err == nil
}

// builtIn keeps the built-in assets minified, by name, as a preview loads the theme after every change.
var builtIn sync.Map

func minified(name string, src source) ([]byte, error) {
	if content, ok := builtIn.Load(name); ok && !src.custom {
		return content.([]byte), nil
	}
	kind := strings.TrimPrefix(path.Ext(name), ".")
	if kind != "css" && kind != "js" && kind != "svg" {
		return src.content, nil
	}
	content, err := minifier.Bytes(kind, bytes.Clone(src.content))
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		return nil, &diag.Problem{
			File: src.origin, Line: syntax.Line, Col: syntax.Column,
			What: syntax.Message, Cure: "mend the file, or delete it to use the default",
		}
	}
	if err == nil && !src.custom {
		builtIn.Store(name, content)
	}
	return content, err
}
