package view

import (
	"cmp"
	"slices"
	"strconv"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// An Entry is what a list of runs says about one of them, whatever the cell.
// The home page's script gets the same as JSON.
type Entry struct {
	ID       string `json:"id"`
	ShortID  string `json:"shortId"`
	Name     string `json:"name"`
	Hardware string `json:"hardware"`
	Engine   string `json:"engine"`
	// Quantization and Tool go beneath the engine and the date.
	Quantization string `json:"quantization"`
	Date         string `json:"date"`
	Tool         string `json:"tool"`
	// Peak is the run's highest valid total speed, which PeakCell names.
	Peak     string `json:"peak"`
	PeakCell string `json:"peakCell"`
}

// NewEntry describes a run for a list.
func NewEntry(r *run.Run) Entry {
	entry := Entry{
		ID:           r.ID,
		ShortID:      units.CutStart(r.ID, 48),
		Name:         cmp.Or(r.Title, r.Model.Label(), r.ID),
		Hardware:     setup.Machine(r).Label,
		Engine:       joinKnown(" ", setup.Engine(r).Label, units.CutEnd(r.Engine.Version, 18)),
		Quantization: r.Engine.Quantization,
		Date:         Day(r),
		Tool:         r.Tool.Name,
	}
	for _, phase := range []run.Phase{run.Decode, run.EndToEnd, run.Prefill} {
		if peak := best(validCells(r, phase), totalSpeed); peak != nil {
			entry.Peak, entry.PeakCell = metric.Total.Text(r, peak), CellName(peak.Key)
			break
		}
	}
	return entry
}

// CellName names a cell in full: "Decode, 4 requests at 16K".
func CellName(k run.Key) string { return k.Phase.Label() + ", " + units.Cell(k) }

// RankingCell returns the cell to rank runs by unless the reader chooses one:
// the commonest in which text is generated, else the commonest. The cells are
// those of [compare.SharedCells]; without any, the key is zero.
func RankingCell(cells []compare.SharedCell) run.Key {
	if len(cells) == 0 {
		return run.Key{}
	}
	return cells[max(0, slices.IndexFunc(cells, func(c compare.SharedCell) bool { return c.Phase != run.Prefill }))].Key
}

// A Listing is runs ranked at one cell, and those that cannot be. A table
// without runs is nil.
type Listing struct {
	Cell          string
	Caveat        string // about the ranking, or ""
	Ranked, Apart *table.Table
}

// NewListing lays out places of a ranking by total speed at a cell. The fastest
// run of the whole ranking has the speed top, and root leads to the site's root.
func NewListing(places []compare.Place, cell run.Key, top float64, root string, entry func(*run.Run) Entry) *Listing {
	listing := &Listing{}
	if cell.Phase != "" {
		listing.Cell = CellName(cell)
	}
	about := []table.Cell{{Text: "Hardware", Left: true}, {Text: "Engine", Left: true}, {Text: "Measured", Left: true}}
	ranked := &table.Table{Caption: "Ranked runs", Class: "runs", Head: append([]table.Cell{
		{Text: "Run"}, {Text: "Total tok/s"}, {Text: "Per request tok/s"}, {Text: "TTFT ms"},
	}, about...)}
	apart := &table.Table{Caption: "Runs that are not ranked", Class: "runs", Head: append([]table.Cell{
		{Text: "Run"}, {Text: "At this cell", Left: true}, {Text: "Its own peak, total tok/s"},
	}, about...)}

	for _, place := range places {
		r, m := place.Run, place.Cell
		e := entry(r)
		name := table.Cell{Text: e.Name, Note: e.ShortID, Href: root + "runs/" + e.ID + "/index.html", Look: "wrap"}
		about := []table.Cell{
			{Text: cmp.Or(e.Hardware, units.Missing), Left: true, Look: "wrap"},
			{Text: cmp.Or(e.Engine, units.Missing), Note: e.Quantization, Left: true},
			{Text: cmp.Or(e.Date, units.Missing), Note: e.Tool, Left: true},
		}
		if place.Rank == 0 {
			apart.Rows = append(apart.Rows, append([]table.Cell{
				name, {Text: WhyApart(m), Left: true, Look: "why"}, {Text: cmp.Or(e.Peak, units.Missing), Note: e.PeakCell},
			}, about...))
			listing.Apart = apart
			continue
		}
		if name.Badge = strconv.Itoa(place.Rank); place.Tied {
			name.Badge = "=" + name.Badge
		}
		ranked.Rows = append(ranked.Rows, append([]table.Cell{
			name, {Text: metric.Total.Text(r, m), Share: place.Value / top, Look: "ranked"},
			{Text: metric.PerRequest.Text(r, m)}, {Text: metric.TTFT.Text(r, m)},
		}, about...))
		listing.Ranked = ranked
	}
	return listing
}

// MixedTools returns a caveat when several tools measured the runs of a ranking.
func MixedTools(places []compare.Place) string {
	var tools []string
	for _, place := range places {
		if tool := place.Run.Tool.Name; tool != "" && !slices.Contains(tools, tool) {
			tools = append(tools, tool)
		}
	}
	if len(tools) < 2 {
		return ""
	}
	return "This ranking mixes " + units.Count(len(tools), "benchmark tool") + ", each with its own prompts and its own way to count."
}

// WhyApart says why a cell, which may be nil, gives its run no rank.
func WhyApart(m *run.Measurement) string {
	if m == nil || m.Status == run.Valid {
		return "Not measured"
	}
	return m.Status.Label()
}
