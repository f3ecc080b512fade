package catalog

import (
	"cmp"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/mask"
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
func (l *loader) parts() []*part {
	var parts []*part
	tested := l.placesOfClients()
	for _, s := range l.sources {
		f := File{Path: s.path, Fate: NoResult, What: s.skipped, Cure: s.cure}
		asked := slices.IndexFunc(s.layers, func(m *metadataRef) bool { return m.read != nil })
		switch {
		case s.skipped != "" && s.setAside > 0:
			f.Fate, f.What, f.Cure = LeftOut, `a file in which the rule's "where" keeps no record`, ""
			l.warn(s.path, "this is "+f.What, "check the values that it asks for")
		case s.skipped != "" && s.cure != "":
			f.Fate = Unread
		case s.skipped != "":
		case asked >= 0 && !*s.layers[asked].read && s.isFrom(formats.Server, formats.Console):
			f.Fate, f.What = LeftOut, "read = false in "+s.layers[asked].path
		case asked < 0 && s.isFrom(formats.Server) && (tested[s.dir] || tested[s.run]):
			f.Fate, f.What = Unread, "a server's timings of single requests, beside the results of a benchmark"
			f.Cure = "to read them too, say read = true in a [[match]] rule, or move them to a folder of their own"
		default:
			parts = append(parts, l.partsOf(s)...)
			continue
		}
		l.account(f)
	}
	l.reportMetadata()
	return parts
}

// partsOf returns the records of a result file that no broken metadata describes.
func (l *loader) partsOf(s *source) []*part {
	l.report(s.problems...)
	l.catalog.Inputs, s.wanted = append(l.catalog.Inputs, s.path), true
	if s.sidecar != nil {
		s.sidecar.used = true
	}
	var parts []*part
	for _, rec := range s.records {
		if layers := l.layersOf(s, rec); !slices.ContainsFunc(layers, (*metadataRef).broken) {
			parts = append(parts, newPart(s, rec, layers))
		}
	}
	if s.run != nil && (len(parts) == 0 || slices.ContainsFunc(s.problems, diag.IsError)) {
		s.run.incomplete = true
	}
	return parts
}

// placesOfClients returns the folders and the run.toml files that have the result
// of a benchmark of a server. The server's log there tells of the same requests.
func (l *loader) placesOfClients() map[any]bool {
	if !slices.ContainsFunc(l.sources, func(s *source) bool { return s.isFrom(formats.Server) }) {
		return nil
	}
	places := map[any]bool{}
	for _, s := range l.sources {
		if s.isFrom(formats.Client) {
			places[s.dir], places[s.run] = true, s.run != nil
		}
	}
	return places
}

// accountForRuns enters the result files in the account. It goes by the records
// that reached a run, so that no step on the way can drop one unnoticed.
func (l *loader) accountForRuns(drafts []*draft) {
	arrived, owner := map[*source]int{}, map[string]*draft{}
	for _, d := range drafts {
		for _, p := range d.all() {
			for _, s := range append(slices.Clip(p.twins), p.source) {
				arrived[s], owner[s.path] = arrived[s]+1, d
			}
		}
	}
	for _, s := range l.sources {
		if s.wanted {
			f := File{Path: s.path, What: cmp.Or(s.format, "broken"), Figures: s.figures()}
			if arrived[s] < len(s.records) || slices.ContainsFunc(s.problems, diag.IsError) {
				f.Fate = Lost
			}
			l.account(f)
		}
	}
	unowned := &draft{privacy: privacy{masker: mask.Masker{Words: l.privacy}}}
	for i := range l.catalog.Files {
		f := &l.catalog.Files[i]
		f.PublicName = cmp.Or(owner[f.Path], unowned).maskName(filepath.ToSlash(relative(l.site, f.Path)))
	}
}

func originOf(d *draft) *Origin {
	o := &Origin{Notes: d.notes, Masked: described(d.masked)}
	for _, p := range d.all() {
		o.Files = append(o.Files, File{Path: p.source.path, What: p.source.format})
		for _, twin := range p.twins {
			if twin != p.source {
				o.Files = append(o.Files, File{Path: twin.path, What: twin.format + ", stored twice and counted once"})
			}
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	o.Files = slices.CompactFunc(o.Files, func(a, b File) bool { return a.Path == b.Path })
	for _, layer := range d.layers {
		o.Metadata = lists.AppendNew(o.Metadata, layer.path)
	}
	o.Metadata = lists.AppendKnown(o.Metadata, d.launchFile)
	return o
}
