package ranking

import (
	"cmp"
	"slices"
	"strconv"

	"benchsite/generator/internal/answer/runpage"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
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

// Entries returns a function that describes one of runs for a list of them. A run
// is named by its label among them, less what has a column of its own.
func Entries(runs []*run.Run, label func(*run.Run) setup.Label) func(*run.Run) Entry {
	severalModels := setup.Named("model").Varies(runs)
	return func(r *run.Run) Entry {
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
	}
}

func newEntry(r *run.Run) Entry {
	entry := Entry{
		ID:           r.ID,
		ShortID:      units.CutStart(r.ID, 48),
		Hardware:     setup.Machine(r).Label,
		Engine:       units.Join(" ", setup.Engine(r).Label, units.CutEnd(r.Engine.Version, 18)),
		Quantization: r.Engine.Quantization,
		Date:         phrase.Day(r),
		Tool:         r.Tool.Name,
	}
	for _, phase := range []run.Phase{run.Decode, run.EndToEnd, run.Prefill} {
		if peak := runpage.Peak(r, phase); peak != nil {
			entry.Peak, entry.PeakCell = metric.Total.Text(r, peak), CellName(peak.Key)
			break
		}
	}
	if entry.Peak == "" && len(r.FailedAttempts) > 0 {
		entry.PeakCell = "Failed"
	}
	return entry
}

// CellName names a cell in full: "Decode, 4 requests at 16K".
func CellName(k run.Key) string { return k.Phase.Label() + ", " + units.Cell(k) }

// DefaultCell returns the cell to rank runs by unless the reader chooses one:
// the commonest in which text is generated, else the commonest. The cells are
// those of [SharedCells]; without any, the key is zero.
func DefaultCell(cells []SharedCell) run.Key {
	if len(cells) == 0 {
		return run.Key{}
	}
	return cells[max(0, slices.IndexFunc(cells, func(c SharedCell) bool { return c.Phase != run.Prefill }))].Key
}

// A Listing is runs ranked at one cell, and those that cannot be. A table
// without runs is nil.
type Listing struct {
	Cell          string
	Caveat        string // about the ranking, or ""
	Ranked, Apart *table.Table
	// All holds the runs unranked, if they are of several models.
	All *table.Table
}

// ListedMetrics are the figures of a ranked run. The home page's script gets them as data.
var ListedMetrics = []metric.Metric{metric.Total, metric.PerRequest, metric.TTFT, metric.PerRequestMean}

// NewListing lays out places of a ranking by total speed at a cell. The fastest
// run of the whole ranking has the speed top, and root leads to the site's root.
func NewListing(places []Place, cell run.Key, top float64, root string, entry func(*run.Run) Entry) *Listing {
	listing := &Listing{}
	if cell.Phase != "" {
		listing.Cell = CellName(cell)
	}
	var ranked, apart [][]table.Cell
	for _, place := range places {
		e := entry(place.Run)
		if place.Rank == 0 {
			apart = append(apart, e.row(root, table.Cell{Text: WhyApart(place.Cell), Left: true, Look: "why"}, e.peak()))
			continue
		}
		figures := make([]table.Cell, len(ListedMetrics))
		for i, m := range ListedMetrics {
			figures[i].Text = m.Text(place.Run, place.Cell)
		}
		figures[0].Share, figures[0].Look = place.Value/top, "ranked"
		if place.TooNoisy {
			figures[0].Note = "too noisy to tell"
		}
		row := e.row(root, figures...)
		if row[0].Badge = strconv.Itoa(place.Rank); place.Tied {
			row[0].Badge = "=" + row[0].Badge
		}
		ranked = append(ranked, row)
	}
	heads := make([]table.Cell, len(ListedMetrics))
	for i, m := range ListedMetrics {
		heads[i].Text = m.Label + " " + m.Unit
	}
	listing.Ranked = runTable("Ranked runs", ranked, heads...)
	listing.Apart = runTable("Runs that are not ranked", apart, table.Cell{Text: "At this cell", Left: true}, peakHead)
	return listing
}

// RunList lays out runs without ranking them.
func RunList(runs []*run.Run, root string, entry func(*run.Run) Entry) *table.Table {
	rows := make([][]table.Cell, len(runs))
	for i, r := range runs {
		e := entry(r)
		rows[i] = e.row(root, e.peak())
	}
	return runTable("All runs", rows, peakHead)
}

var peakHead = table.Cell{Text: "Its own peak, total tok/s"}

func (e Entry) peak() table.Cell {
	return table.Cell{Text: cmp.Or(e.Peak, units.Missing), Note: e.PeakCell}
}

func (e Entry) row(root string, figures ...table.Cell) []table.Cell {
	return slices.Concat([]table.Cell{{Text: e.Name, Note: e.ShortID, Href: root + "runs/" + e.ID + "/index.html", Look: "wrap"}}, figures, []table.Cell{
		{Text: cmp.Or(e.Hardware, units.Missing), Left: true, Look: "wrap"},
		{Text: cmp.Or(e.Engine, units.Missing), Note: e.Quantization, Left: true},
		{Text: cmp.Or(e.Date, units.Missing), Note: e.Tool, Left: true},
	})
}

// runTable leaves out the columns that are empty in every row. It is nil without rows.
func runTable(caption string, rows [][]table.Cell, figures ...table.Cell) *table.Table {
	if len(rows) == 0 {
		return nil
	}
	t := &table.Table{Caption: caption, Class: "runs", Body: rows, Head: slices.Concat(table.Texts("Run"), figures, []table.Cell{
		{Text: "Hardware", Left: true}, {Text: "Engine", Left: true}, {Text: "Measured", Left: true},
	})}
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

// MixedTools returns a caveat when several tools measured the runs of a ranking.
func MixedTools(places []Place) string {
	var tools []string
	for _, place := range places {
		if tool := place.Run.Tool.Name; tool != "" {
			tools = lists.AppendNew(tools, tool)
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
