package catalog

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// readScript returns the launch command. A launch.file is relative to its
// metadata file or else to the site.
func (l *loader) readScript(ref *metadata.Layer, buf *[]byte) metadata.Script {
	if ref.LaunchFile == "" {
		return metadata.Script{Text: ref.Stated.Launch.Command, Command: ref.Command}
	}
	fail := func(what string) metadata.Script {
		return metadata.Script{Problems: []*diag.Problem{ref.At.Problem("launch.file", fmt.Sprintf("launch.file %q %s", mask.Text(ref.LaunchFile), what),
			"name a script or Compose file inside the site, relative to this file")}}
	}
	name := filepath.FromSlash(strings.ReplaceAll(ref.LaunchFile, `\`, "/"))
	file := filepath.Join(filepath.Dir(ref.Path), name)
	if inSite := filepath.Join(l.site, name); !disk.Exists(file) && disk.Exists(inSite) {
		file = inSite
	}
	if filepath.IsAbs(name) || !l.inside(disk.RealPath(file)) && disk.Exists(file) {
		return fail("leads out of the site")
	}
	if disk.IsHidden(disk.Relative(l.realSite, disk.RealPath(file))) {
		return fail("is hidden, and hidden files are never published")
	}
	s, err := disk.Parse(l.Cache, file, "script", launch.MaxSize, buf, func(data []byte) metadata.Script {
		s := metadata.Script{Path: file}
		s.Text, s.Command, s.Masked = privacy.HideLaunch(l.privacy, filepath.Base(file), metadata.Trimmed(string(text.DecodeLines(data))))
		s.Excerpt, s.LeftOut = launch.Excerpt(mask.Masker{Words: l.privacy}, s.Text)
		return s
	})
	if err != nil {
		return fail(unreadable(file, err).What)
	}
	return s
}

// launch sets a run's command to the stated or else the recorded one, with any
// further arguments, and returns it.
func (l *loader) launch(d *grouping.Draft, r *run.Run) metadata.Script {
	s, args, dir := metadata.LaunchOf(d.Parts[0].Layers)
	d.Masked, d.LaunchFile = lists.AppendNew(d.Masked, s.Masked...), s.Path
	inPart := s.Path != "" && !metadata.Says(d.Parts[0].Layers, func(m *metadata.Content) *bool { return m.Whole })
	if inPart && s.Excerpt == "" {
		l.warn(s.Path, "no command of a known server was found, so nothing of this file is published or compared",
			"give the server's command as launch.command, or say launch.whole = true to publish all of the file")
		s, inPart = metadata.Script{}, false
	}
	if i := slices.IndexFunc(d.Parts, func(p *grouping.Part) bool { return p.Run.Launch.Command == r.Launch.Command }); s.Text == "" && i >= 0 {
		s.Text, s.Command = r.Launch.Command, d.Parts[i].Command
		if d.Parts[i].Published() { // Its settings may come from more than its command.
			s.Command.Settings = launch.Merge(d.Parts[i].Run.Launch.Settings, s.Command.Settings)
		}
	}
	if s.Text != "" && dir != "" {
		d.Masked = lists.AppendNew(d.Masked, l.readNamedFiles(&s, dir)...)
	}
	if inPart {
		s.Text = s.Excerpt
	}
	if args != "" {
		masked, found := l.addArgs(&s.Command, r.Engine.Name, args, dir)
		d.Masked = lists.AppendNew(d.Masked, found...)
		s.Text = withArgs(s.Text, masked)
	}
	if r.Launch.Command = s.Text; inPart && s.LeftOut > 0 {
		r.Launch.Command += "\n# Read from a launch file, with " + units.Count(s.LeftOut, "other line") + " left out."
	}
	return s
}

// withArgs returns a launch as it is shown with further arguments. In a script
// or a Compose file they have no one place, so they follow as a comment.
func withArgs(command, args string) string {
	if strings.Contains(strings.ReplaceAll(command, "\\\n", ""), "\n") || strings.ContainsAny(command, "|&;#") {
		return command + "\n# with " + metadata.OneLine(args)
	}
	return strings.TrimSpace(command + " " + args)
}
