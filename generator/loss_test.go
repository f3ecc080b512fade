package generator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"benchsite/generator"
	"benchsite/internal/filetree"
)

const ownRule = `[[match]]
files = "own.*"
model.name = "{model}"
cells = [{phase = "decode", context = "{ctx}", concurrency = 1, total_tps = "{tps}"}]
`

// A layout is a kind of file with a record on each of some lines. A row takes a number and a speed.
type layout struct{ name, header, row string }

var layouts = []layout{
	{"own.csv", "model,ctx,tps,note\n", "M%d,0,%s,fine\n"},
	{"own.md", "\n| model | ctx | tps |\n|--|--|--|\n", "| M%d | 0 | %s |\n"},
	{"own.jsonl", "", `{"model": "M%d", "ctx": 0, "tps": %s}` + "\n"},
	{"bench.md", "\n| model | size | params | backend | test | t/s |\n|--|--|--|--|--|--|\n", "| M%d | 4 GiB | 8 B | CUDA | tg128 | %s ± 0.10 |\n"},
	{"bench.csv", "model_type,n_prompt,n_gen,avg_ts\n", `"M%d","0","128","%s"` + "\n"},
	{"vllm.jsonl", "", `{"model_id": "M%d", "completed": 1, "total_input_tokens": 9, "total_output_tokens": 9, "output_throughput": %s}` + "\n"},
	{"replies.jsonl", "", `{"model": "M%d", "timings": {"predicted_n": 99, "predicted_ms": 9, "predicted_per_second": %s}}` + "\n"},
}

// otherResult keeps a site from being empty.
var otherResult = layouts[3].header + fmt.Sprintf(layouts[3].row, 9, "1")

// text returns two tables of two records each, and their speeds.
func (l layout) text() (text string, speeds []string) {
	for i := range 4 {
		if i%2 == 0 {
			text += l.header
		}
		speeds = append(speeds, fmt.Sprint(11*(i+1), ".25"))
		text += fmt.Sprintf(l.row, i, speeds[i])
	}
	return text, speeds
}

func damage(random *rand.Rand, line string) string {
	at := random.IntN(len(line) + 1)
	ends, texts := []int{at, min(at+1, len(line)), len(line)}, []string{"", `"`, ",", "|", "{", "}", "x", "#", " ", "\n", "<!--", "```"}
	return line[:at] + texts[random.IntN(len(texts))] + line[ends[random.IntN(len(ends))]:]
}

func publishedRuns(t *testing.T, target string) string {
	var runs strings.Builder
	for name, content := range filetree.Read(t, filepath.Join(target, "runs")) {
		if strings.HasSuffix(name, "run.json") {
			runs.WriteString(content)
		}
	}
	return runs.String()
}

var damages = flag.Uint64("damages", 25, "how many damaged files of each layout to publish")

func TestADamagedLineUnpublishesNoOtherRecord(t *testing.T) {
	t.Parallel()
	for _, l := range layouts {
		text, speeds := l.text()
		opts := generator.PublishOptions{Site: t.TempDir(), Dir: t.TempDir()}
		publish := func(text string) error {
			filetree.Write(t, opts.Site, filetree.Tree{l.name: text, "defaults.toml": ownRule, "other.md": otherResult})
			return generator.Publish(t.Context(), opts)
		}
		stopped := false
		for seed := range *damages {
			if !stopped {
				if err := publish(text); err != nil {
					t.Fatal(err)
				}
			}
			random, lines := rand.New(rand.NewPCG(seed, uint64(len(text)))), strings.Split(text, "\n")
			i := random.IntN(len(lines) - 1)
			before := lines[i]
			lines[i] = damage(random, before)
			stopped = publish(strings.Join(lines, "\n")) != nil
			runs := publishedRuns(t, opts.Dir)
			for _, speed := range speeds {
				if !strings.Contains(runs, speed) && (stopped || !strings.Contains(before, speed)) {
					t.Fatalf("%s is gone after this was published:\n%s", speed, strings.Join(lines, "\n"))
				}
			}
		}
	}
}

func TestAnOwnerCanStillRemoveFigures(t *testing.T) {
	t.Parallel()
	text, _ := layouts[0].text()
	opts := generator.PublishOptions{Site: t.TempDir(), Dir: t.TempDir()}
	for _, step := range []struct {
		text, rule    string
		allow, refuse bool
		figures       int
	}{
		{text: text, rule: ownRule, figures: 4},
		{text: strings.Replace(text, "M0,0,11.25,fine\n", "", 1), rule: ownRule, figures: 3},
		{text: strings.NewReplacer("M0,0,11.25", "M0,0,", "M1,0,22.25,", "# M1,0,22.25,").Replace(text), rule: ownRule, figures: 2},
		{text: text, rule: ownRule + "where = {model = 'M1'}", figures: 1},
		{text: text, refuse: true, figures: 1},
		{text: text, allow: true},
	} {
		filetree.Write(t, opts.Site, filetree.Tree{"own.csv": step.text, "defaults.toml": step.rule, "other.md": otherResult})
		opts.AllowRemoval = step.allow
		err := generator.Publish(t.Context(), opts)
		if got := strings.Count(publishedRuns(t, opts.Dir), ".25"); (err != nil) != step.refuse || got != step.figures {
			t.Fatalf("%+v: error %v, and %d figures", step, err, got)
		}
	}
}

func TestABuildSaysThatResultsAreMissing(t *testing.T) {
	t.Parallel()
	site, served := t.TempDir(), t.TempDir()
	for text, want := range map[string]bool{"B,0,20\n": false, "B,20\n": true} {
		filetree.Write(t, site, filetree.Tree{"own.csv": "model,ctx,tps\nA,0,10\n" + text, "defaults.toml": ownRule})
		if err := generator.Build(t.Context(), generator.BuildOptions{Site: site, Output: served}); err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(filetree.Read(t, served)["index.html"], "Results are missing"); got != want {
			t.Errorf("with %q the notice is %v", text, got)
		}
	}
}
