package pick_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
)

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

// patchyRun has repeated cells, gaps, and percentiles that contradict each other.
func patchyRun(random *rand.Rand) *run.Run {
	r := &run.Run{}
	for range random.IntN(8) {
		m := unserved(oneOf(random, 1, 2, 4), oneOf(random, 0, 512), oneOf(random, run.Valid, run.Valid, oneOf(random, run.Statuses...)))
		m.Phase = oneOf(random, run.Decode, run.EndToEnd)
		for _, figure := range []*run.Number{
			&m.PerRequestTPS, &m.ITLP90Ms, &m.ITLP95Ms, &m.ITLP99Ms, &m.TTFTMs, &m.TTFTP90Ms, &m.TTFTP95Ms, &m.TTFTP99Ms,
			&m.LatencyMs, &m.LatencyP90Ms, &m.LatencyP95Ms, &m.LatencyP99Ms,
		} {
			*figure = run.Positive(oneOf(random, 0.0, 0, 0, 20, 30, 50))
		}
		r.Measurements = append(r.Measurements, m)
	}
	return r
}

func anyDemand(random *rand.Rand) pick.Demand {
	return pick.Demand{
		Users: oneOf(random, 1, 2, 4), Context: oneOf(random, 0, 512), Percentile: oneOf(random, 0, 90, 95, 99),
		MinTPS: oneOf(random, 0, 10, 25.25), MaxTTFTMs: oneOf(random, 0, 40.5, 1500), MaxLatencyMs: oneOf(random, 0.0, 0, 60),
	}
}

// stricter returns the demands that add or tighten one limit, or raise the percentile.
func stricter(d pick.Demand) []pick.Demand {
	list := []pick.Demand{d, d, d, d, d}
	list[0].MinTPS += 15
	list[1].MaxTTFTMs, list[2].MaxLatencyMs = 25, 25
	if d.MaxTTFTMs == 0 {
		list[3].MaxTTFTMs = 60000
	}
	if i := slices.Index(pick.Percentiles, d.Percentile) + 1; i < len(pick.Percentiles) {
		list[4].Percentile = pick.Percentiles[i]
	}
	return list
}

func TestAStricterDemandPassesNoMoreAndKeepsItsMisses(t *testing.T) {
	random, changes := rand.New(rand.NewPCG(1, 1)), map[[2]pick.Fit]bool{}
	for range 5000 {
		runs, loose := []*run.Run{patchyRun(random)}, anyDemand(random)
		before := pick.Rank(runs, loose)[0].Fit
		for _, strict := range stricter(loose) {
			after := pick.Rank(runs, strict)[0].Fit
			fellShort := before == pick.FitMisses || before == pick.FitOverCapacity
			if after == pick.FitMeets && before != pick.FitMeets || fellShort && after == pick.FitNotMeasured {
				t.Fatalf("%s for %+v, but %s for %+v:\n%+v", before, loose, after, strict, runs[0].Measurements)
			}
			changes[[2]pick.Fit{before, after}] = true
		}
	}
	if !changes[[2]pick.Fit{pick.FitMeets, pick.FitMisses}] || !changes[[2]pick.Fit{pick.FitMeets, pick.FitNotMeasured}] {
		t.Errorf("the demands were too alike: %v", changes)
	}
}

func TestTheSentenceHasOnlyNumbersOfItsQuestionAndTable(t *testing.T) {
	random, number := rand.New(rand.NewPCG(2, 2)), regexp.MustCompile(`\d+(,\d{3})*(\.\d+)?`)
	for range 500 {
		d := anyDemand(random)
		rows, passes := pick.Rank([]*run.Run{patchyRun(random), patchyRun(random), patchyRun(random)}, d), 0.0
		for _, c := range rows {
			if pick.Verdict(c) == "Meets" {
				passes++
			}
		}
		shown := []float64{passes, float64(len(rows)), float64(d.Users), float64(d.Context), float64(d.Percentile), d.MinTPS, d.MaxTTFTMs, d.MaxLatencyMs}
		sentence := pick.Sentence(d, rows)
		for _, text := range number.FindAllString(sentence, -1) {
			if n, _ := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64); !slices.Contains(shown, n) {
				t.Fatalf("%s is none of %v: %s", text, shown, sentence)
			}
		}
	}
}

func TestTheSentenceSaysWhatNoRunRecorded(t *testing.T) {
	d := pick.Demand{Users: 1, MinTPS: 30, MaxTTFTMs: 500, Percentile: 99}
	cell := served(1, 0, 50, func(m *run.Measurement) { m.TTFTP99Ms = run.Of(200) })
	got := pick.Sentence(d, pick.Rank([]*run.Run{{Measurements: []run.Measurement{cell}}}, d))
	if want := "requests. No run recorded the p99 speed per request under load."; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end in %s", got, want)
	}
}
