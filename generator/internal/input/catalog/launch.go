package catalog

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// readScript returns the launch command. A launch.file is relative to its
// metadata file or else to the site.
func (l *loader) readScript(ref *metadataRef, buf *[]byte) script {
	if ref.launchFile == "" {
		return script{text: ref.stated.Launch.Command, command: ref.command}
	}
	fail := func(what string) script {
		return script{problems: []*diag.Problem{ref.at.Problem("launch.file", fmt.Sprintf("launch.file %q %s", mask.Text(ref.launchFile), what),
			"name a script or Compose file inside the site, relative to this file")}}
	}
	name := filepath.FromSlash(strings.ReplaceAll(ref.launchFile, `\`, "/"))
	file := filepath.Join(filepath.Dir(ref.path), name)
	if inSite := filepath.Join(l.site, name); !exists(file) && exists(inSite) {
		file = inSite
	}
	if filepath.IsAbs(name) || !l.inside(realPath(file)) && exists(file) {
		return fail("leads out of the site")
	}
	if isHidden(relative(l.realSite, realPath(file))) {
		return fail("is hidden, and hidden files are never published")
	}
	s, err := parseFile(l.Cache, file, "script", launch.MaxSize, buf, func(data []byte) script {
		s := script{path: file}
		s.text, s.command, s.masked = hideLaunch(l.privacy, filepath.Base(file), lines(string(text.DecodeLines(data))))
		s.excerpt, s.leftOut = launch.Excerpt(mask.Masker{Words: l.privacy}, s.text)
		return s
	})
	if err != nil {
		return fail(unreadable(file, err).What)
	}
	return s
}

// launch sets a run's command to the stated or else the recorded one, with any
// further arguments, and returns it.
func (l *loader) launch(d *draft, r *run.Run) script {
	s, args, dir := launchOf(d.parts[0].layers)
	d.masked, d.launchFile = lists.AppendNew(d.masked, s.masked...), s.path
	inPart := s.path != "" && !says(d.parts[0].layers, func(m *metadata) *bool { return m.whole })
	if inPart && s.excerpt == "" {
		l.warn(s.path, "no command of a known server was found, so nothing of this file is published or compared",
			"give the server's command as launch.command, or say launch.whole = true to publish all of the file")
		s, inPart = script{}, false
	}
	if i := slices.IndexFunc(d.parts, func(p *part) bool { return p.Run.Launch.Command == r.Launch.Command }); s.text == "" && i >= 0 {
		s.text, s.command = r.Launch.Command, d.parts[i].command
		if d.parts[i].published() { // Its settings may come from more than its command.
			s.command.Settings = launch.Merge(d.parts[i].Run.Launch.Settings, s.command.Settings)
		}
	}
	if s.text != "" && dir != "" {
		d.masked = lists.AppendNew(d.masked, l.readNamedFiles(&s, dir)...)
	}
	if inPart {
		s.text = s.excerpt
	}
	if args != "" {
		masked, found := l.addArgs(&s.command, r.Engine.Name, args, dir)
		d.masked = lists.AppendNew(d.masked, found...)
		s.text = withArgs(s.text, masked)
	}
	if r.Launch.Command = s.text; inPart && s.leftOut > 0 {
		r.Launch.Command += "\n# Read from a launch file, with " + units.Count(s.leftOut, "other line") + " left out."
	}
	return s
}

// withArgs returns a launch as it is shown with further arguments. In a script
// or a Compose file they have no one place, so they follow as a comment.
func withArgs(command, args string) string {
	if strings.Contains(strings.ReplaceAll(command, "\\\n", ""), "\n") || strings.ContainsAny(command, "|&;#") {
		return command + "\n# with " + line(args)
	}
	return strings.TrimSpace(command + " " + args)
}
