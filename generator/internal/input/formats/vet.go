package formats

import (
	"cmp"
	"fmt"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const (
	// maxSpeed, in tokens a second, is several times what a rack of GPUs reaches.
	maxSpeed = 1e7
	// maxFigure is beyond any count or time that a benchmark can record.
	maxFigure = 1e12
)

// vet holds a run to the limits, vets its cells and sorts them.
func (s *source) vet(r *run.Run) {
	if len(r.Measurements) > maxRunCells {
		s.tooMany(s.offset, "measurements in one run", maxRunCells)
		return
	}
	rows, loads := map[int]bool{}, map[run.Key]bool{}
	for i := range r.Measurements {
		m := &r.Measurements[i]
		vetCell(m)
		if m.Context > maxContext {
			s.fail(s.offset, "more than "+units.Int(maxContext)+" tokens in a context", "correct the length, or "+cureRestore)
		}
		rows[m.Context], loads[run.Key{Concurrency: m.Concurrency, RequestRate: m.RequestRate}] = true, true
	}
	if max(len(rows), len(loads)) > maxAxis {
		s.tooMany(s.offset, "contexts or loads in one run", maxAxis)
	}
	run.Sort(r.Measurements)
	if s.format != runJSON.name { // A run.json states its own doubts.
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
	all := map[cellID]series{}
	for i := range cells {
		m := &cells[i]
		if m.Phase != run.Prefill || m.Status != run.Valid || m.Context <= m.CachedTokens {
			continue
		}
		id := cellID{m.Key, m.Tool + m.Workload}
		id.Context = 0
		s, share := all[id], 1.0/3
		if s.count == 1 {
			share = 1.0 / 8 // A lone first test may itself be slow, on a cold server.
		}
		if s.count > 0 && m.Context > s.longest.Context && seconds(m) < share*seconds(s.longest) && m.TotalTPS.Or(0) > 4*s.fastest {
			doubt(m, fmt.Sprintf("this took a fraction of the time that %s tokens did, so the prompt was cached or not processed", units.Tokens(s.longest.Context)))
			continue
		}
		all[id] = series{m, max(s.fastest, m.TotalTPS.Or(0)), s.count + 1}
	}
}

// fewCached is the share of a prompt that a cache may serve, as it does a chat
// template's opening, with the prefill still counting as cold.
const fewCached = 0.1

// doubtCachedPrefill catches a prefill speed that counts tokens which the cache served.
func doubtCachedPrefill(m *run.Measurement, cachedShare run.Number) {
	if share := cachedShare.Or(0); m.Phase == run.Prefill && share > fewCached {
		doubt(m, units.Fixed(100*min(share, 1), 0)+"% of the prompt was served from the cache")
	}
}

// vetCell makes a cell's status and figures agree. A cell with no status is
// valid unless its figures say otherwise.
func vetCell(m *run.Measurement) {
	for i := range m.Repeats {
		vetCell(&m.Repeats[i])
	}
	m.Status = cmp.Or(m.Status, run.Valid)
	if speed := m.TotalTPS.Or(0); m.Status.HasNumbers() && (speed <= 0 || speed > maxFigure) {
		reason := "the recorded speed is impossible"
		if speed == 0 {
			reason = cmp.Or(m.Reason, "no speed was recorded")
		}
		failed(m, reason)
	}
	if !m.Status.HasNumbers() {
		m.Figures = run.Figures{}
		return
	}
	for _, figure := range run.AllFigures {
		if n := figure.Field(&m.Figures); n.Or(0) < 0 || n.Or(0) > maxFigure {
			*n = run.Number{}
			doubt(m, "the recorded "+figure.Name+" is impossible")
		}
	}
	if speed := max(m.TotalTPS.Or(0), m.PerRequestTPS.Or(0)); speed > maxSpeed {
		doubt(m, tooFast(speed))
	}
}

func tooFast(speed float64) string {
	return fmt.Sprintf("%s tok/s is too fast to be a real measurement", units.Fixed(speed, 0))
}

func failedRequests(lost, sent float64) string {
	switch {
	case lost < sent:
		return fmt.Sprintf("%s of %s requests failed", units.Fixed(lost, 0), units.Fixed(sent, 0))
	case lost == 1:
		return "the request failed"
	}
	return fmt.Sprintf("all %s requests failed", units.Fixed(lost, 0))
}

// doubt makes a cell suspect, unless something is already known against it.
func doubt(m *run.Measurement, reason string) {
	if m.Status == "" || m.Status == run.Valid {
		m.Status, m.Reason = run.Suspect, reason
	}
}

// failed makes a cell an error.
func failed(m *run.Measurement, reason string) { m.Status, m.Reason = run.Error, reason }
