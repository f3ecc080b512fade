package catalog

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

func validSpeeds(c *Catalog) []float64 {
	var speeds []float64
	for _, r := range c.Runs {
		for _, m := range r.Measurements {
			if m.Status == run.Valid {
				speeds = append(speeds, m.TotalTPS.Or(0))
			}
		}
	}
	slices.Sort(speeds)
	return speeds
}

func notesOf(c *Catalog) string {
	var notes []string
	for _, r := range c.Runs {
		notes = append(notes, c.Origins[r.ID].Notes...)
	}
	return strings.Join(notes, "\n")
}

func TestOnlyWhatNothingTellsApartAndAgreesIsCombined(t *testing.T) {
	const rule = "[[match]]\nfiles = '*.csv'\nmodel.name = '{model}'\ncells = [{phase = 'decode', context = '{ctx}', concurrency = 1, total_tps = '{tps}'}]"
	capped := func(limit int, tps float64) string {
		return strings.Replace(cell(512, limit, tps), `"inf"`, "4", 1)
	}
	reply := func(tps int, more string) string {
		return fmt.Sprintf(`{"model": "a:8b", "response": "text %d", "eval_count": %d, "eval_duration": 1e9%s}`+"\n", tps, tps, more)
	}
	for name, test := range map[string]struct {
		files files
		valid []float64
		note  string
	}{
		"agreeing":          {files{"results/x.jsonl": cell(512, 1, 100) + cell(512, 1, 104)}, []float64{102}, "median"},
		"disagreeing":       {files{"results/x.jsonl": cell(512, 1, 100, `"seed": 1`) + cell(512, 1, 10, `"seed": 2`)}, nil, "They differ in seed."},
		"outvoted":          {files{"results/x.jsonl": cell(512, 1, 50) + cell(512, 1, 100) + cell(512, 1, 102)}, []float64{100}, ""},
		"counter and time":  {files{"results/x.jsonl": cell(512, 1, 100, `"seed": 1, "wall_s": 3`) + cell(512, 1, 104, `"seed": 2, "wall_s": 4`)}, []float64{102}, ""},
		"unknown figure":    {files{"results/x.jsonl": cell(512, 1, 100, `"watts": 250`) + cell(512, 1, 104, `"watts": 251.5`)}, []float64{102}, ""},
		"unknown setting":   {files{"results/x.jsonl": cell(512, 1, 100, `"fans": 1`) + cell(512, 1, 104, `"fans": 2`)}, []float64{100, 104}, ""},
		"under run.toml":    {files{"results/r/run.toml": "", "results/r/a.json": cell(512, 1, 100, `"rig": "a"`), "results/r/b.json": cell(512, 1, 104, `"rig": "b"`)}, []float64{100, 104}, "differ in rig"},
		"a reply's setting": {files{"results/x.jsonl": reply(100, `, "options": {"num_gpu": 1}`) + reply(104, `, "options": {"num_gpu": 2}`)}, []float64{100, 104}, ""},
		"a reply's prompt":  {files{"results/x.jsonl": reply(100, `, "prompt": "a"`) + reply(104, `, "prompt": "b"`)}, []float64{102}, ""},
		"numbered replies":  {files{"results/x-measured-1.json": reply(100, ""), "results/x-measured-2.json": reply(104, "")}, []float64{102}, ""},
		"caps of a rate":    {files{"results/r/run.toml": "workload = 'chat'", "results/r/a.json": capped(8, 100), "results/r/b.json": capped(16, 104)}, []float64{100, 104}, ""},
		"stored":            {files{"results/x.json": matrix(5, `"id": "x"`), "results/y.json": strings.Replace(matrix(55), `"total_tps": 55`, `"total_tps": 55, "repeats": [{"total_tps": 10}, {"total_tps": 100}]`, 1)}, []float64{5, 10, 110}, "Repeats disagree in 1 cell"},
		"deviation":         {files{"results/x.json": strings.Replace(matrix(55), `"total_tps": 55`, `"total_tps": 55, "total_tps_stddev": 19`, 1)}, []float64{110}, ""},
		"unnamed column":    {files{"results/defaults.toml": rule, "results/s.csv": "model,threads,ctx,tps\nT,1,0,10\nT,8,0,80\n"}, nil, `settings.threads = "{threads}"`},
		"merged model cell": {files{"results/defaults.toml": rule, "results/s.csv": "model,ctx,tps\nBig,0,10\n,512,9\nSmall,0,50\n,512,45\n"}, []float64{10, 50}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := test.files.load(t)
			if got := validSpeeds(c); !slices.Equal(got, test.valid) || !strings.Contains(notesOf(c), test.note) {
				t.Errorf("got %v and notes %q, want %v and %q", got, notesOf(c), test.valid, test.note)
			}
		})
	}
}

// scaled multiplies each number that has a fraction, and so the speeds of a fixture.
func scaled(text string, factor float64) string {
	return regexp.MustCompile(`[\w.]*\d\.\d[\w.]*`).ReplaceAllStringFunc(text, func(word string) string {
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || n < 10 {
			return word
		}
		return strconv.FormatFloat(n*factor, 'f', 3, 64)
	})
}

// The second copy is mostly near enough to agree, so only the difference can keep it apart.
func TestNoValidFigureIsOfTwoSetups(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	opening := regexp.MustCompile(`(?m)^(\[?\s?|  )\{`)
	for _, name := range readtest.FixtureNames(t) {
		for range 2 {
			word, factor := fmt.Sprintf("knob%c", 'a'+random.IntN(26)), 1.02+random.Float64()/4
			first := readtest.Fixture(t, name)
			second, between := scaled(first, factor), "\n"
			switch {
			case name == "run.json": // It has no fields but ours.
				second = strings.Replace(second, "{", `{"variant": "`+word+`", `, 1)
			case strings.Contains(name, ".json"):
				first, second = opening.ReplaceAllString(first, `$0"`+word+`": 1, `), opening.ReplaceAllString(second, `$0"`+word+`": 2, `)
			default:
				between = "\nset " + word + "=2\n"
			}
			speeds := func(text string) []float64 { return validSpeeds(files{"results/" + name: text}.load(t)) }
			held, both := append(speeds(first), speeds(second)...), speeds(first+between+second)
			if i := slices.IndexFunc(both, func(v float64) bool { return !slices.Contains(held, v) }); i >= 0 || len(held) == 0 {
				t.Errorf("%s, %s, times %.2f: got %v, of which the two hold only %v", name, word, factor, both, held)
				break
			}
		}
	}
}
