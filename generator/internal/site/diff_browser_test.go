package site

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/browser"
)

// outlines is a script that lists every element, attribute and text of a diff,
// once from its prebuilt page and once as the browser makes it.
const outlines = `(async (page, a, b) => {
	const outline = (node) => {
		if (node instanceof Text) return node.data.trim() ? [node.data.trim()] : [];
		const attributes = [...node.attributes].map(({name, value}) => {
			if (name === "data-options") value = JSON.stringify(JSON.parse(value).series.map((s) => s.data.map((d) => d.name)));
			return name + "=" + (node.matches(".swap") ? "" : value);
		});
		return ["<" + [node.localName, ...attributes.sort()].join(" ") + ">", ...[...node.childNodes].flatMap(outline), "</>"];
	};
	const prebuilt = new DOMParser().parseFromString(await (await fetch(page)).text(), "text/html");
	for (const id of [a, b]) if (!diffSources.has(id)) await loadScript("../runs/" + id + "/compare.js");
	const made = diffElements(diffing.diff(diffSources.get(a), diffSources.get(b), 5), "../");
	return [[...prebuilt.querySelector("main").children].flatMap(outline), made.flatMap(outline)];
})(%q, %q, %q)`

func pickOne[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// variedRun returns a matrix whose speeds tilt by context or load, with tails,
// names and settings of every kind.
func variedRun(seed int) *run.Run {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	r := matrixRun(fmt.Sprintf("v%03d", seed), pickOne(random, "", "", "2026-01-01", "2026-01-02"), "64", 1, 64)
	r.Variant, r.Label = pickOne(random, "", "", "rocm7.1 hblt0", "rocm7.1", "fp8"), pickOne(random, "", "", "", "mine")
	r.Engine.Name, r.Baseline = pickOne(random, "vllm", "vllm", "vllm", "sglang", ""), pickOne(random, "", "v001")
	r.Extra = pickOne(random, nil, []run.Fact{{Name: "Room", Value: "cold"}}, []run.Fact{{Name: "Fan", Value: "on"}, {Name: "Room", Value: "warm"}})
	r.Method.Facts = []run.Fact{{Name: "Other server options", Value: pickOne(random, "1", "1", "2")}}
	flags := func(settings ...run.Setting) { r.Launch.Settings = append(r.Launch.Settings, settings...) }
	switch random.IntN(9) {
	case 0:
		flags(run.Setting{Name: "spec.method", Value: "mtp"}, run.Setting{Name: "spec.n", Value: pickOne(random, "1", "3")})
	case 1:
		r.Settings = []run.Setting{{Name: "mode", Value: "--quick"}}
		flags(run.Setting{Name: "quick", Value: "true"})
	case 2:
		flags(run.Setting{Name: "tp", Value: "$TP", Open: true})
	case 5:
		r.Launch.Settings[0].Value = "16"
		r.Variant = pickOne(random, "mns16", "16seqs", "mns8")
	case 3, 4:
		r.Engine.Quantization = pickOne(random, "fp8", "awq")
		r.Model.Name += "-" + r.Engine.Quantization
	}
	byContext, byLoad, tail := pickOne(random, 0.0, 0, 0, 0.15), pickOne(random, 0.0, 0, 0, 0.1), pickOne(random, 1.0, 1, 1.5, 20)
	scatter, paced, sparse := pickOne(random, 0.0, 0, 0, 0.3), random.IntN(4) == 0, random.IntN(8) == 0
	for i := range r.Measurements {
		m := &r.Measurements[i]
		tilt := 1 + byContext*float64(2-m.Context>>14) + byLoad*float64(min(m.Concurrency, 8)-5) + scatter*(random.Float64()-0.5)
		m.TotalTPS, m.TTFTP99Ms, m.ITLMs = m.TotalTPS.Times(max(tilt, 0.1)), m.TTFTMs.Times(2*tail), run.Of(10+float64(seed%3))
		m.FailedRequests, m.PowerW = run.Of(float64(seed%2)), run.Of(300)
		if i == 9 && random.IntN(4) == 0 {
			m.ITLMs = m.ITLMs.Times(9)
		}
		if sparse && m.Phase == run.Decode {
			m.Concurrency += m.Context >> 7
		}
		if paced && m.Phase == run.Decode {
			m.RequestRate, m.Concurrency = float64(m.Concurrency), 0
		}
	}
	if random.IntN(15) == 0 {
		r.Measurements, r.FailedAttempts = nil, []run.Attempt{{Reason: "out of memory"}}
	}
	return r
}

func TestTheBrowserMakesTheSameDiffAsGo(t *testing.T) {
	tab := browser.New(t)
	var small, varied []*run.Run
	for seed := range 80 {
		r := answertest.Runs().Example(seed)
		r.ID, r.Method.KVBudget = fmt.Sprintf("z%03d", seed), seed%3
		for i := range r.Measurements {
			r.Measurements[i].StatedWorkload = r.Measurements[i].ReplyLength > 0 && seed%4 > 0
		}
		small, varied = append(small, r), append(varied, variedRun(seed))
	}
	fourth := matrixRun("fourth", "2026-01-04", "32", 1.3, 32)
	fourth.Measurements[0].TotalTPS = fourth.Measurements[0].TotalTPS.Times(0.93)
	plain := append(threeRuns(), fourth)
	for i, id := range []string{"paced", "paced-later"} {
		r := matrixRun(id, "", "64", 1, 64)
		for j := range r.Measurements {
			m := &r.Measurements[j]
			m.RequestRate, m.Concurrency, m.TTFTMs = float64(m.Concurrency), 0, m.TTFTMs.Times(1+0.3*float64(i))
		}
		plain = append(plain, r)
	}
	for _, np := range []string{"2", "4"} {
		r := matrixRun("swept-"+np, "", "64", 1, 64)
		r.Settings = []run.Setting{{Name: "np", Value: np}}
		r.Launch.Settings = append(r.Launch.Settings, run.Setting{Name: "parallel", Value: np})
		plain = append(plain, r)
	}
	for i, id := range []string{"speedless", "speedless-later"} {
		r := matrixRun(id, "", "64", 1, 64)
		for j := range r.Measurements {
			m := &r.Measurements[j]
			m.Figures = run.Figures{LatencyMs: run.Of(900 + 300*float64(i))}
			if j < 3 {
				m.Status, m.Reason = run.Suspect, fmt.Sprint(j+2, " requests failed")
			}
		}
		plain = append(plain, r)
	}
	for i := range 11 {
		varied[i+1].Baseline = varied[i].ID // Runs of other names cannot regress without one.
	}
	shown := sameDiffs(t, tab, slices.Concat(plain, varied, small)) + sameDiffs(t, tab, varied[:12], "ttft_p99_ms", "latency_ms")
	for _, sign := range []string{
		"Regression", "Improvement", "No regression", "No change", "Within noise", "Too noisy to judge", "Not comparable",
		"Mixed", "A is ahead", "B is ahead", "About level", "Higher latency", "Lower latency", "B failed",
		"Lost: ", "Gained: ", "Suspect", "noise ", "req/s", "All metrics", "<th scope=col>Cell<",
		"models differ", "power limits differ", "tools differ", "output lengths differ", "workloads differ", "prompt cache was",
		"not listed", "not checked", "worse in p99 TTFT", "Other facts", "In B (", "names suggest", " not set",
		"up to context", "requests (by", "faster (up to", "-fold", " ms for ", "at a set request rate",
		"against Context", "against Requests", "KV cache holds", "Ports, paths", "Not known for both", "<b>Large</b>", "np, parallel",
		", and the like", "holds 1 token in", "rises by 33.3%",
	} {
		if !strings.Contains(shown, sign) {
			t.Errorf("no pair shows %q, so the test does not cover it", sign)
		}
	}
}

// sameDiffs holds the browser to Go for many pairs of runs, and returns all that they show.
func sameDiffs(t *testing.T, tab *browser.Tab, runs []*run.Run, gated ...string) string {
	t.Helper()
	settings := config.Compare{Threshold: 5, Metrics: gated}
	for i, r := range runs {
		for _, step := range []int{1, 7, len(runs) - 1} {
			settings.Pairs = append(settings.Pairs, config.Pair{A: r.ID, B: runs[(i+step)%len(runs)].ID})
		}
	}
	tab.Open(browser.Serve(t, writeComparing(t, runs, settings)) + comparePath)
	var all strings.Builder
	for _, pair := range settings.Pairs {
		both := browser.Eval[[2][]string](tab, fmt.Sprintf(outlines, pairName(pair.A, pair.B)+".html", pair.A, pair.B))
		if want, got := both[0], both[1]; !slices.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			near := func(list []string) []string { return list[max(0, at-6):min(len(list), at+6)] }
			t.Fatalf("%v:\nGo      %q\nbrowser %q", pair, near(want), near(got))
		}
		all.WriteString(strings.Join(both[1], ""))
	}
	return all.String()
}
