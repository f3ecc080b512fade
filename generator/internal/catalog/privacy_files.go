package catalog

import (
	"cmp"
	"path/filepath"
	"reflect"

	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/mask"
	"benchsite/generator/internal/text"
)

// readNamedFiles adds to a launch what the files of its --config and --env-file
// say, and returns their paths. They are looked for beside the script, in dir
// and in the site. One that is absent or outside the site stays unread.
func (l *loader) readNamedFiles(words mask.Words, s *script, dir string) (paths []string, found []mask.Finding) {
	contents := map[string]string{}
	for _, name := range s.command.Files {
		file := l.findInSite(filepath.FromSlash(name), s.path, dir)
		if file == "" {
			continue
		}
		content, err := parseFile(l.Cache, cacheKey{file, "options"}, launch.MaxSize, new([]byte), func(data []byte) string {
			return string(text.DecodeLines(data))
		})
		if err == nil {
			contents[name], paths = content, append(paths, file)
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	s.command = launch.ParseWith(s.text, contents)
	w := textWalker{masker: mask.Masker{Words: words}}
	const where = "a file that the launch names"
	w.note(where, s.command.Private)
	s.command.Private = nil
	w.walk(where, reflect.ValueOf(&s.command.Settings).Elem())
	for _, fact := range []*string{&s.command.Model, &s.command.Revision, &s.command.Quantization} {
		*fact = w.text(where, *fact)
	}
	return paths, w.found
}

// addArgs adds launch.args to what a launch of any kind says, or to no launch.
// It returns them masked, the paths of the files that they name, and what it hid.
func (l *loader) addArgs(words mask.Words, command *launch.Command, engine, args, dir string) (masked string, paths []string, found []mask.Finding) {
	engine = cmp.Or(command.Engine, engine)
	w := textWalker{masker: mask.Masker{Words: words}}
	masked, said, found := launch.MaskedArgs(w.masker, engine, args)
	w.note("launch.args", found)
	extra := script{text: launch.ArgsCommand(engine, masked), command: said}
	paths, found = l.readNamedFiles(words, &extra, dir)
	*command = command.With(extra.command)
	return masked, paths, append(w.found, found...)
}

func (l *loader) findInSite(name, script, dir string) string {
	folders := []string{dir, l.site}
	if script != "" {
		folders = append([]string{filepath.Dir(script)}, folders...)
	}
	for _, folder := range folders {
		if file := filepath.Join(folder, name); !filepath.IsAbs(name) && exists(file) && l.inside(realPath(file)) {
			return file
		}
	}
	return ""
}
