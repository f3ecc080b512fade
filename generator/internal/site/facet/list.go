package facet

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// An Entry is what a list says about a run. The home page's script gets it as JSON.
type Entry struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Hardware string `json:"hardware"`
	Engine   string `json:"engine"`
	// Quantization and Tool go beneath the engine and the date.
	Quantization string `json:"quantization"`
	Date         string `json:"date"`
	Tool         string `json:"tool"`
	// Peak is the run's highest valid total speed, or "". PeakCell says where.
	Peak     string   `json:"peak"`
	PeakCell string   `json:"peakCell"`
	Tags     []string `json:"tags,omitempty"`
}

// Entries describes runs, in their order. Each is named by its label among
// them, less what has a column of its own.
func Entries(runs []*run.Run, label func(*run.Run) setup.Label) []Entry {
	severalModels := setup.Named("model").Varies(runs)
	return lists.Mapped(runs, func(r *run.Run) Entry {
		entry := newEntry(r)
		model, parts := setup.Model(r).Label, label(r)
		if len(parts) > 1 {
			parts = parts.Without(entry.Hardware)
		}
		if severalModels && r.Title == "" && !slices.Contains(parts, model) {
			parts = append(setup.Label{model}, parts...)
		}
		entry.Name = parts.String()
		return entry
	})
}

func newEntry(r *run.Run) Entry {
	entry := Entry{
		ID:           r.ID,
		Hardware:     setup.Machine(r).Label,
		Engine:       units.Join(" ", setup.Engine(r).Label, units.CutEnd(r.Engine.Version, 18)),
		Quantization: r.Engine.Quantization,
		Date:         phrase.Day(r),
		Tool:         r.Tool.Name,
		Tags:         r.Tags,
	}
	for _, phase := range []run.Phase{run.Decode, run.EndToEnd, run.Prefill} {
		if peak := runpage.Peak(r, phase); peak != nil {
			entry.Peak, entry.PeakCell = metric.Total.Text(r, peak), phase.Label()+", "+units.Cell(peak.Key)
			return entry
		}
	}
	if len(r.FailedAttempts) > 0 {
		entry.PeakCell = "Failed"
	}
	return entry
}

// Listed returns entries as they are listed: newest first, and those without a speed last.
func Listed(entries []Entry) []Entry {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Or(lists.OneIf(a.Peak == "")-lists.OneIf(b.Peak == ""), cmp.Compare(b.Date, a.Date))
	})
}

// A Listing is a list of runs. A table without runs is nil.
type Listing struct {
	Runs *table.Table
	// Folded holds the runs without a speed, which Summary counts.
	Folded  *table.Table
	Summary string
}

// NewListing lays out entries. Root leads to the site's root.
func NewListing(entries []Entry, root string) Listing {
	measured, rest := lists.Partition(entries, func(e Entry) bool { return e.Peak != "" })
	summary := units.Count(len(rest), "run") + " without a valid speed"
	return Listing{runTable("Runs", measured, root), runTable(summary, rest, root), summary}
}

func (e Entry) row(root string) []table.Cell {
	return []table.Cell{
		{Text: e.Name, Href: root + "runs/" + e.ID + "/index.html", Look: "wrap"},
		{Text: cmp.Or(e.Peak, units.Missing), Note: e.PeakCell},
		{Text: cmp.Or(e.Hardware, units.Missing), Left: true, Look: "wrap"},
		{Text: cmp.Or(e.Engine, units.Missing), Note: e.Quantization, Left: true},
		{Text: cmp.Or(e.Date, units.Missing), Note: e.Tool, Left: true},
	}
}

// runTable leaves out the columns that are empty in every row.
func runTable(caption string, entries []Entry, root string) *table.Table {
	if len(entries) == 0 {
		return nil
	}
	rows := lists.Mapped(entries, func(e Entry) []table.Cell { return e.row(root) })
	t := &table.Table{Caption: caption, Class: "runs", Body: rows, Head: []table.Cell{
		{Text: "Run"}, {Text: "Its own peak, total tok/s"},
		{Text: "Hardware", Left: true}, {Text: "Engine", Left: true}, {Text: "Measured", Left: true},
	}}
	for i := len(t.Head) - 1; i > 0; i-- {
		if !slices.ContainsFunc(rows, func(row []table.Cell) bool { return row[i].Text != units.Missing || row[i].Note != "" }) {
			t.Head = slices.Delete(t.Head, i, i+1)
			for r := range rows {
				rows[r] = slices.Delete(rows[r], i, i+1)
			}
		}
	}
	return t
}
