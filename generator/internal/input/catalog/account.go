package catalog

import (
	"cmp"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
)

// A Fate is what became of a file.
type Fate int

// The fates of a file.
const (
	Read     Fate = iota // all its results are in runs
	LeftOut              // by its owner
	NoResult             // it plainly holds none
	Unread               // it may hold results, but no reader or rule takes it
	Lost                 // an error keeps some or all of its results from the site
)

// A File is an entry in the account of a load.
type File struct {
	Path string
	Fate Fate
	// What is the format that it was read as, or why it was not.
	What string
	// Cure says how to have an [Unread] file read.
	Cure string
	// LookedUp is set for a file of facts that a rule looks up.
	LookedUp bool
	// Figures counts the cells that it gave, and those that its rule set aside.
	Figures int
	// PublicName is its path from the site's folder, masked.
	PublicName string
}

// FilesThatAre returns the files that have one of the fates.
func (c *Catalog) FilesThatAre(fates ...Fate) []File {
	var files []File
	for _, f := range c.Files {
		if slices.Contains(fates, f.Fate) {
			files = append(files, f)
		}
	}
	return files
}

func (l *loader) account(f File) { l.catalog.Files = append(l.catalog.Files, f) }

// parts reports what reading found, and returns the records that can be used.
func (l *loader) parts() []*grouping.Part {
	var parts []*grouping.Part
	tested := l.placesOfClients()
	for _, s := range l.sources {
		f := File{Path: s.Path, Fate: NoResult, What: s.Skipped, Cure: s.Cure}
		asked := slices.IndexFunc(s.Layers, func(m *metadata.Layer) bool { return m.Read != nil })
		switch {
		case len(s.Records) == 0 && l.isLookedUp(s):
			f.What, f.Cure, f.LookedUp = "facts that a rule looks up", "", true
		case s.Skipped != "" && s.SetAside > 0:
			f.Fate, f.What, f.Cure = LeftOut, `a file in which the rule's "where" keeps no record`, ""
			l.warn(s.Path, "this is "+f.What, "check the values that it asks for")
		case s.Skipped != "" && s.Cure != "":
			f.Fate = Unread
		case s.Skipped != "":
		case asked >= 0 && !*s.Layers[asked].Read && s.IsFrom(reader.Server, reader.Console):
			f.Fate, f.What = LeftOut, "read = false in "+s.Layers[asked].Path
		case asked < 0 && s.IsFrom(reader.Server) && (tested[s.Dir] || tested[s.RunFile]):
			f.Fate, f.What = Unread, "a server's timings of single requests, beside the results of a benchmark"
			f.Cure = "to read them too, say read = true in a [[match]] rule, or move them to a folder of their own"
		default:
			parts = append(parts, l.partsOf(s)...)
			continue
		}
		l.account(f)
	}
	l.reportMetadata()
	l.reportFaults()
	return parts
}

// partsOf returns the records of a result file that no broken metadata describes.
func (l *loader) partsOf(s *grouping.Source) []*grouping.Part {
	l.reportReading(s)
	l.catalog.Inputs, s.Wanted = append(l.catalog.Inputs, s.Path), true
	if s.Sidecar != nil {
		s.Sidecar.Used = true
	}
	var parts []*grouping.Part
	for _, rec := range s.Records {
		layers := l.layersOf(s, rec)
		l.noteLookupFaults(s, layers)
		if !slices.ContainsFunc(layers, (*metadata.Layer).Broken) {
			p := grouping.NewPart(s, rec, layers)
			p.Cells = metadata.WithFigures(p.Cells, layers)
			parts = append(parts, p)
		}
	}
	if s.RunFile != nil && (len(parts) == 0 || slices.ContainsFunc(s.Problems, diag.IsError)) {
		s.RunFile.Incomplete = true
	}
	return parts
}

// placesOfClients returns the folders and the run.toml files that have the result
// of a benchmark of a server. The server's log there tells of the same requests.
func (l *loader) placesOfClients() map[any]bool {
	if !slices.ContainsFunc(l.sources, func(s *grouping.Source) bool { return s.IsFrom(reader.Server) }) {
		return nil
	}
	places := map[any]bool{}
	for _, s := range l.sources {
		if s.IsFrom(reader.Client) {
			places[s.Dir], places[s.RunFile] = true, s.RunFile != nil
		}
	}
	return places
}

// accountForRuns enters the result files in the account. It goes by the records
// that reached a run, so that no step on the way can drop one unnoticed.
func (l *loader) accountForRuns(drafts []*grouping.Draft) {
	arrived, owner := map[*grouping.Source]int{}, map[string]*grouping.Draft{}
	for _, d := range drafts {
		for _, p := range d.All() {
			for _, s := range append(slices.Clip(p.Twins), p.Source) {
				arrived[s], owner[s.Path] = arrived[s]+1, d
			}
		}
	}
	for _, s := range l.sources {
		if s.Wanted {
			f := File{Path: s.Path, What: cmp.Or(s.Format.Name, "broken"), Figures: s.Figures()}
			if arrived[s] < len(s.Records) || slices.ContainsFunc(s.Problems, diag.IsError) {
				f.Fate = Lost
			}
			l.account(f)
		}
	}
	unowned := &grouping.Draft{Known: privacy.Known{Masker: mask.Masker{Words: l.privacy}}}
	for i := range l.catalog.Files {
		f := &l.catalog.Files[i]
		f.PublicName = cmp.Or(owner[f.Path], unowned).MaskName(filepath.ToSlash(disk.Relative(l.site, f.Path)))
	}
}

func originOf(d *grouping.Draft) *Origin {
	o := &Origin{Notes: d.Notes, Masked: privacy.Describe(d.Masked)}
	for _, p := range d.All() {
		o.Files = append(o.Files, File{Path: p.Source.Path, What: p.Source.Format.Name})
		for _, twin := range p.Twins {
			if twin != p.Source {
				o.Files = append(o.Files, File{Path: twin.Path, What: twin.Format.Name + ", stored twice and counted once"})
			}
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	o.Files = slices.CompactFunc(o.Files, func(a, b File) bool { return a.Path == b.Path })
	for _, layer := range d.Layers {
		o.Metadata = lists.AppendNew(o.Metadata, layer.Path)
	}
	o.Metadata = lists.AppendKnown(o.Metadata, d.LaunchFile)
	return o
}
