package reader

import (
	"cmp"
	"fmt"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const (
	// MaxSpeed is several times the tokens a second that a rack of GPUs reaches.
	MaxSpeed = 1e7
	// MaxFigure is beyond any count or time that a benchmark can record.
	MaxFigure = 1e12
)

// Vet holds a run to the limits, vets its cells and sorts them.
func (s *Source) Vet(r *run.Run) {
	if len(r.Measurements) > MaxRunCells {
		s.TooMany(s.Offset, "measurements in one run", MaxRunCells)
		return
	}
	rows, loads := map[int]bool{}, map[run.Key]bool{}
	for i := range r.Measurements {
		m := &r.Measurements[i]
		VetCell(m)
		if m.Context > MaxContext {
			s.Fail(s.Offset, "more than "+units.Int(MaxContext)+" tokens in a context", "correct the length, or "+CureRestore)
		}
		rows[m.Context], loads[run.Key{Concurrency: m.Concurrency, RequestRate: m.RequestRate}] = true, true
	}
	if max(len(rows), len(loads)) > MaxAxis {
		s.TooMany(s.Offset, "contexts or loads in one run", MaxAxis)
	}
	run.Sort(r.Measurements)
	if !s.Format.Has(RunJSON) { // A run.json states its own doubts.
		DoubtQuickPrefills(r.Measurements)
	}
}

// DoubtQuickPrefills makes suspect each prefill of a longer prompt that took a
// fraction of the time of a shorter one: the server had it cached, or refused it.
// The cells must be sorted.
func DoubtQuickPrefills(cells []run.Measurement) {
	// A series is the valid prefills so far that differ only in length.
	type series struct {
		longest *run.Measurement
		fastest float64
		count   int
	}
	seconds := func(m *run.Measurement) float64 { return float64(m.Context-m.CachedTokens) / m.TotalTPS.Or(0) }
	all := map[run.Slot]series{}
	for i := range cells {
		m := &cells[i]
		if m.Phase != run.Prefill || m.Status != run.Valid || m.Context <= m.CachedTokens || !m.TotalTPS.Known() {
			continue
		}
		id := m.Slot()
		id.Context = 0
		s, share := all[id], 1.0/3
		if s.count == 1 {
			share = 1.0 / 8 // A lone first test may itself be slow, on a cold server.
		}
		if s.count > 0 && m.Context > s.longest.Context && seconds(m) < share*seconds(s.longest) && m.TotalTPS.Or(0) > 4*s.fastest {
			Doubt(m, fmt.Sprintf("this took a fraction of the time that %s tokens did, so the prompt was cached or not processed", units.Tokens(s.longest.Context)))
			continue
		}
		all[id] = series{m, max(s.fastest, m.TotalTPS.Or(0)), s.count + 1}
	}
}

// FewCached is the share of a prompt that a cache may serve, as it does a chat
// template's opening, with the prefill still counting as cold.
const FewCached = 0.1

// DoubtCachedPrefill catches a prefill speed that counts tokens which the cache served.
func DoubtCachedPrefill(m *run.Measurement, cachedShare run.Number) {
	if share := cachedShare.Or(0); m.Phase == run.Prefill && share > FewCached {
		Doubt(m, units.Fixed(100*min(share, 1), 0)+"% of the prompt was served from the cache")
	}
}

// NoSpeed is the reason of a cell that measured nothing.
const NoSpeed = "no speed was recorded"

// NeedSpeeds fails the cells that lack a speed although their tool always gives one.
func (s *Source) NeedSpeeds() {
	for _, r := range s.File.Records {
		for i := range r.Run.Measurements {
			m := &r.Run.Measurements[i]
			if !r.SpeedOptional && !s.File.Format.Has(RunJSON) && cmp.Or(m.Status, run.Valid).HasNumbers() && m.TotalTPS.Or(0) == 0 {
				MarkFailed(m, cmp.Or(m.Reason, NoSpeed))
			}
		}
	}
}

// VetCell makes a cell's status and figures agree. A cell with no status is
// valid unless its figures say otherwise.
func VetCell(m *run.Measurement) {
	for i := range m.Repeats {
		VetCell(&m.Repeats[i])
	}
	m.Status = cmp.Or(m.Status, run.Valid)
	// Scripts write a speed of 0 for requests that they only timed.
	if m.TotalTPS.Or(1) == 0 && cmp.Or(m.LatencyMs, m.LatencyMeanMs).Or(0) > 0 && m.FailedRequests.Or(0) == 0 {
		m.TotalTPS = run.Number{}
	}
	switch speed := m.TotalTPS.Or(1); {
	case !m.Status.HasNumbers():
	case speed < 0 || speed > MaxFigure:
		MarkFailed(m, "the recorded speed is impossible")
	case speed == 0 || !m.HasResult():
		MarkFailed(m, cmp.Or(m.Reason, NoSpeed))
	}
	if !m.Status.HasNumbers() {
		m.Figures = run.Figures{}
		return
	}
	for _, figure := range run.AllFigures {
		if n := figure.Field(&m.Figures); n.Or(0) < 0 || n.Or(0) > MaxFigure {
			*n = run.Number{}
			Doubt(m, "the recorded "+figure.Name+" is impossible")
		}
	}
	if speed := max(m.TotalTPS.Or(0), m.PerRequestTPS.Or(0), m.CombinedTPS.Or(0)); speed > MaxSpeed {
		Doubt(m, TooFast(speed))
	}
	m.DoubtScatter()
}

// TooFast is the reason to doubt a speed that no machine reaches.
func TooFast(speed float64) string {
	return fmt.Sprintf("%s tok/s is too fast to be a real measurement", units.Fixed(speed, 0))
}
