package catalog

import (
	"cmp"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
)

// readNamedFiles adds to a launch what the files of its --config and --env-file
// say, and returns what it hid. They are looked for beside the script, in dir
// and in the site. One that is absent or outside the site stays unread.
func (l *loader) readNamedFiles(s *metadata.Script, dir string) []mask.Finding {
	contents := map[string]string{}
	for _, name := range s.Command.Files {
		file := l.findInSite(filepath.FromSlash(name), s.Path, dir)
		if file == "" {
			continue
		}
		content, err := disk.Parse(l.Cache, file, "options", launch.MaxSize, new([]byte), func(data []byte) string {
			return string(text.DecodeLines(data))
		})
		if err == nil {
			contents[name], l.catalog.Inputs = content, append(l.catalog.Inputs, file)
		}
	}
	if len(contents) == 0 {
		return nil
	}
	s.Command = launch.ParseWith(s.Text, contents)
	return privacy.HideOptions(l.privacy, &s.Command)
}

// addArgs adds launch.args to what a launch of any kind says, or to no launch.
// It returns them masked, and what it hid.
func (l *loader) addArgs(command *launch.Command, engine, args, dir string) (masked string, found []mask.Finding) {
	var extra metadata.Script
	extra.Text, extra.Command, found = privacy.HideLaunch(l.privacy, "launch.args", launch.ArgsCommand(cmp.Or(command.Engine, engine), args))
	_, masked, _ = strings.Cut(extra.Text, "\n")
	found = append(found, l.readNamedFiles(&extra, dir)...)
	*command = command.With(extra.Command)
	return masked, found
}

func (l *loader) findInSite(name, script, dir string) string {
	folders := []string{dir, l.site}
	if script != "" {
		folders = append([]string{filepath.Dir(script)}, folders...)
	}
	for _, folder := range folders {
		if file := filepath.Join(folder, name); !filepath.IsAbs(name) && disk.Exists(file) && l.inside(disk.RealPath(file)) {
			return file
		}
	}
	return ""
}
