package generator_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"benchsite/generator"
	"benchsite/generator/internal/model/run"
	"benchsite/internal/browser"
	"benchsite/internal/filetree"
	"benchsite/internal/needs"
)

type pickDocument struct {
	Sentence   string
	Candidates []struct {
		ID, Verdict, Reason, Basis string
		Launch                     string `json:"launch_command"`
		Cell                       struct {
			Context, Concurrency int
			Speed                float64 `json:"per_request_tps"`
		}
	}
	Next struct{ Command string }
}

// pickAs returns the answer in a format, and whether the gate refused it.
func pickAs(t *testing.T, opts generator.PickOptions, format string) (answer string, refused bool) {
	t.Helper()
	var out strings.Builder
	opts.Stdout, opts.Format = &out, format
	err := generator.Pick(t.Context(), opts)
	if err != nil && !errors.Is(err, generator.ErrGate) {
		t.Fatal(err)
	}
	return out.String(), err != nil
}

func pickJSON(t *testing.T, opts generator.PickOptions) (doc pickDocument, refused bool) {
	t.Helper()
	answer, refused := pickAs(t, opts, "json")
	if err := json.Unmarshal([]byte(answer), &doc); err != nil {
		t.Fatal(err)
	}
	return doc, refused
}

func TestPickOnTheReferenceRun(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		users   int
		context string
		minTPS  float64
		want    string
	}{
		{16, "32k", 30, "over_capacity: exact 16 at 32768, 0"},
		{8, "32k", 30, "meets: exact 8 at 32768, 55.1"},
		{8, "32k", 60, "misses: exact 8 at 32768, 55.1"},
		{3, "20k", 60, "meets: harder 4 at 32768, 68.5"},
		{1, "200k", 30, "not_measured:  0 at 0, 0"},
	} {
		doc, refused := pickJSON(t, generator.PickOptions{
			Site: needs.Root(), Model: "nemotron", Users: test.users, Context: test.context, MinTPS: test.minTPS,
		})
		c := doc.Candidates[0]
		if got := fmt.Sprintf("%s: %s %d at %d, %v", c.Verdict, c.Basis, c.Cell.Concurrency, c.Cell.Context, c.Cell.Speed); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
		if refused == (c.Verdict == "meets") || (doc.Next.Command != "") != (c.Verdict == "not_measured") {
			t.Errorf("%+v: refused is %v and the suggestion %q", test, refused, doc.Next.Command)
		}
	}
}

func anyOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// raggedRun returns a run.json with gaps, every status, missing figures and ties.
func raggedRun(t *testing.T, random *rand.Rand) string {
	r := run.Run{
		Schema: run.Schema, Model: run.Model{Name: anyOf(random, "Small", "<b>Large")},
		Hardware: run.Hardware{GPU: anyOf(random, "RTX 3090", "NVIDIA GeForce RTX 3090", "RTX 3090 Ti", "")},
		Launch:   run.Launch{Command: anyOf(random, "", "vllm serve m --port 9000", "llama-server -c 4096 # </script>")},
	}
	if random.IntN(4) == 0 {
		r.FailedAttempts = []run.Attempt{{Reason: "out of memory."}}
	}
	for _, phase := range run.Phases {
		for _, context := range []int{0, 4000, 4096, 16384, 32768} {
			for _, users := range []int{1, 2, 4, 8, 16} {
				m := run.Measurement{
					Key: run.Key{Phase: phase, Context: context, Concurrency: users}, MeanLengths: context == 4000,
					Status: anyOf(random, run.Valid, run.Valid, run.Valid, run.Valid, run.Suspect, run.Error, run.OverCapacity, run.NotRun),
					Cache:  anyOf(random, run.Warm, run.Cold, ""),
				}
				if phase == run.EndToEnd && random.IntN(2) == 0 {
					m.Concurrency, m.RequestRate = 0, float64(users)/2
				}
				if m.Status == run.Suspect || m.Status == run.Error {
					m.Reason = anyOf(random, "stalled", "ran <i>3</i> of 4.")
				}
				if m.Status.HasNumbers() {
					m.TotalTPS = run.Of(100)
					m.PerRequestTPS = run.Positive(anyOf(random, 0, 20.25, 30, 60, 120*random.Float64(), 120*random.Float64()))
					m.TTFTMs = run.Positive(anyOf(random, 0, 0.5, 500, 3000*random.Float64()))
					m.PerRequestMeanTPS, m.RequestsPerS = run.Positive(anyOf(random, 0.0, 58)), run.Positive(anyOf(random, 0, 0.45, 8))
					m.TTFTP90Ms, m.TTFTP99Ms = m.TTFTMs.Times(1.5), run.Positive(anyOf(random, 0.0, 400, 4000))
					m.ITLP99Ms, m.LatencyMs = run.Positive(anyOf(random, 0.0, 15, 45)), run.Positive(anyOf(random, 0.0, 4000, 9000))
					m.LatencyP99Ms = m.LatencyMs.Times(2)
				}
				if random.IntN(4) == 0 {
					r.Measurements = append(r.Measurements, m)
				}
			}
		}
	}
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A shownPick is what the page and the command must agree on.
type shownPick struct {
	Sentence, Next string
	Rows           []string
}

// askThePage fills in the form by the fields' names and reads the whole answer.
const askThePage = `((question) => {
	const form = document.forms.demand, more = document.querySelector("#more");
	for (const [name, value] of Object.entries(question)) form.elements[name].value = value;
	form.dispatchEvent(new Event("input"));
	while (!more.hidden) more.click();
	return {
		Sentence: document.querySelector("#answer").textContent,
		Next: document.querySelector("#next:not([hidden]) pre")?.textContent ?? "",
		Rows: [...document.querySelectorAll("#candidates li")].map((item) =>
			[item.firstChild.classList[1], item.querySelector("a").href.split("/").at(-2),
				...[...item.querySelectorAll(".fit, .why, dd, pre")].map((e) => e.textContent)].join(" | ")),
	};
})(%s)`

// askTheCommand takes the figures from the Markdown, which rounds them as the page must.
func askTheCommand(t *testing.T, opts generator.PickOptions) shownPick {
	doc, _ := pickJSON(t, opts)
	markdown, _ := pickAs(t, opts, "md")
	shown := shownPick{Sentence: doc.Sentence, Next: doc.Next.Command}
	rows := strings.Split(markdown, "\n| ")[2:]
	for i, c := range doc.Candidates {
		row, _, _ := strings.Cut(rows[i], " |\n")
		cells := strings.Split(strings.TrimSuffix(row, " |"), " | ")
		parts := append([]string{c.Verdict, c.ID, strings.Trim(cells[0], "*"), c.Reason}, cells[3:]...)
		shown.Rows = append(shown.Rows, strings.TrimSuffix(strings.Join(append(parts, c.Launch), " | "), " | "))
	}
	return shown
}

func TestThePickPageAgreesWithTheCommand(t *testing.T) {
	tab := browser.New(t)
	random, dir, files := rand.New(rand.NewPCG(7, 7)), t.TempDir(), filetree.Read(t, needs.Root()+"/results/nemotron-9b-rtx3090")
	site := filetree.Tree{"benchsite.toml": "[charts]\nruntime = 'none'\n"}
	for name, content := range files {
		site["results/nemotron/"+name] = content
	}
	for i := range 16 {
		site[fmt.Sprintf("results/ragged-%d.json", i)] = raggedRun(t, random)
	}
	filetree.Write(t, dir, site)
	t.Chdir(dir) // The page's suggestion is for the site's own folder.
	tab.Open(browser.FileURL(buildStrictly(t, dir), "pick/index.html"))
	tab.Wait(`document.forms.demand.elements.model.length > 1`)

	seen := map[string]int{}
	for range 200 {
		filter := anyOf(random, [2]string{}, [2]string{}, [2]string{"small"}, [2]string{"", "rtx-3090"}, [2]string{"b-large", "rtx-3090"},
			[2]string{"nvidia-nemotron-nano-9b-v2-fp8-dynamic"})
		opts := generator.PickOptions{
			Model: filter[0], GPU: filter[1], Users: anyOf(random, 1, 2, 3, 4, 8, 12, 16, 64),
			Context: anyOf(random, "0", "512", "4k", "4100", "16K", "20k", "32768", "0.25m"),
			MinTPS:  anyOf(random, 0.5, 20.25, 30, 55.1, 60, 200), MaxTTFT: anyOf(random, 0, 0, 422*time.Millisecond, 500*time.Millisecond, 1100*time.Millisecond),
		}
		opts.MaxLatency, opts.Percentile = anyOf(random, 0, 0, 8*time.Second), anyOf(random, 0, 0, 0, 90, 99)
		if opts.MaxLatency > 0 && random.IntN(2) == 0 {
			opts.MinTPS = 0
		}
		if random.IntN(4) == 0 {
			opts.Users, opts.Rate = 0, anyOf(random, 0.5, 1.5, 4)
		}
		field := func(v float64) string { return run.Positive(v).String() }
		question := map[string]string{
			"rate": field(opts.Rate), "max-latency": opts.MaxLatency.String(), "percentile": field(float64(opts.Percentile)),
			"users": strconv.Itoa(opts.Users), "context": opts.Context, "min-tps": field(opts.MinTPS),
			"max-ttft": opts.MaxTTFT.String(), "model": opts.Model, "gpu": opts.GPU,
		}
		encoded, _ := json.Marshal(question)
		want := askTheCommand(t, opts)
		if diff := cmp.Diff(want, browser.Eval[shownPick](tab, fmt.Sprintf(askThePage, encoded))); diff != "" {
			t.Fatalf("%s (-command +page):\n%s", encoded, diff)
		}
		verdict, _, _ := strings.Cut(want.Rows[0], " ")
		seen[verdict]++
	}
	if len(seen) != 4 {
		t.Errorf("the questions were too alike: their best verdicts are %v", seen)
	}
}

func TestPickPage(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	address := browser.Serve(t, buildExample(t, nil)) + "pick/index.html"
	waitFor := func(text string) {
		t.Helper()
		tab.Wait(`document.querySelector(".picked").innerText.includes(` + browser.Quote(text) + `)`)
	}

	tab.Open(address + "?users=8&context=32k&min-tps=30&gpu=rtx-3090")
	waitFor("55.1 tok/s")
	waitFor("vllm serve RedHatAI/")
	tab.Audit()

	tab.Fill("[name=users]", "16")
	tab.Reload()
	waitFor("does not hold 16 users at 32K")
	if got := tab.Text("#candidates .fit"); got != "Over capacity" {
		t.Errorf("16 users after a reload: %s", got)
	}
	tab.Audit()

	tab.Open(address + "?users=1&context=200k&min-tps=30&gpu=rtx-3090")
	waitFor("--contexts 200k --concurrency 1")

	tab.Fill("[name=context]", "long")
	waitFor("Write the context like 512 or 32k.")
	tab.Wait(`!document.querySelector("#candidates li") && document.querySelector("[name=context]").ariaInvalid`)
	tab.Open(address + "?users=1&context=0&min-tps=1&model=gone")
	waitFor("No run has this model")

	tab.DisableScripts()
	tab.Open(address)
	if text := tab.Text("main"); !strings.Contains(text, "Measured with") || !strings.Contains(tab.Text(".leaders"), "55.1") {
		t.Errorf("without scripts the page reads %q", text)
	}
}

func TestCapacityTableFollowsTheChosenSpeed(t *testing.T) {
	t.Parallel()
	tab := browser.New(t)
	open := func(speed string) {
		settings := "comfortable_tps = " + speed + "\n[charts]\nruntime = 'none'\n"
		tab.Open(browser.FileURL(buildExample(t, filetree.Tree{"benchsite.toml": settings}), referencePage))
	}
	table := func() string { return strings.Join(strings.Fields(tab.Text("#capacity tbody")), " ") }

	built := map[string]string{}
	for _, speed := range []string{"55.1", "81", "30"} {
		open(speed)
		built[speed] = table()
	}
	const want = "0 32 41.2 64 users: 26.2 tok/s 16K 16 44.7 32 users: over capacity 32K 8 55.1 16 users: over capacity "
	if !strings.HasPrefix(built["30"], want) || !strings.Contains(built["81"], "32K None — 1 user: 80.3 tok/s") {
		t.Errorf("the tables read %q", built)
	}
	for speed, want := range built {
		if tab.Fill("#capacity input", speed); table() != want {
			t.Errorf("at %s tok/s the table reads %q, want %q", speed, table(), want)
		}
	}
}

func TestThePickPageHasEveryRunOfALargeSite(t *testing.T) {
	t.Parallel()
	const runs = 510
	tab, random, dir, site := browser.New(t), rand.New(rand.NewPCG(7, 7)), t.TempDir(), filetree.Tree{}
	for i := range runs {
		site[fmt.Sprintf("results/ragged-%d.json", i)] = raggedRun(t, random)
	}
	filetree.Write(t, dir, site)
	tab.Open(browser.FileURL(buildStrictly(t, dir), "pick/index.html"))
	if got := browser.Eval[int](tab, `loadData("pick").then((data) => new Set(data.runs.map(({id}) => id)).size)`); got != runs {
		t.Errorf("the page has %d runs", got)
	}
}
