package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

var measured = answertest.Measured

func sample() *Data { return NewData(answertest.Sample(), 5) }

func ask(d *Data, text string) (*Table, error) {
	q, err := ParseText(text)
	if err != nil {
		return nil, err
	}
	return d.Table(q)
}

// sketch writes a table's rows, with a star for the best and a change in brackets.
func sketch(t *Table) string {
	var rows []string
	for _, row := range t.Rows {
		var words []string
		for _, c := range row.Head {
			words = append(words, c.Value().Label+":")
		}
		for _, p := range row.Places {
			switch {
			case p == nil:
				words = append(words, "-")
			case !p.Value.Known():
				words = append(words, string(p.Status()))
			default:
				words = append(words, p.Value.String()+strings.Repeat("*", lists.OneIf(p.Best))+strings.TrimSuffix(fmt.Sprintf("(%s)", p.Change), "()"))
			}
		}
		rows = append(rows, strings.Join(words, " "))
	}
	return strings.Join(rows, " | ")
}

func TestTables(t *testing.T) {
	const short = "rows=model columns=engine phase=decode context=0 "
	for query, want := range map[string]string{
		short + "tag!=old":                           "Ant-8B: 104* 52 100* | Bee-14B: 20 error 40*",
		short + "keep=best":                          "Ant-8B: 104* 52 100* | Bee-14B: 20 error 40*",
		short + "keep=latest sort=-model":            "Bee-14B: 20 error 40* | Ant-8B: 104* 52 100*",
		short + "keep=best sort=-vllm relative=vllm": "Bee-14B: 20(-50) error 40* | Ant-8B: 104*(4) 52(-48) 100*",
		short + "engine=vllm model=ant*":             "Ant-8B: 0.9.0: 80 | Ant-8B: 0.10.0: 100",
		short + "version=0.9.5..":                    "Ant-8B: 100",
		"rows=model columns=engine,version context=0 model=ant* engine!=tgi relative='sglang,not recorded'": "Ant-8B: 104* 80(-23.076923077) 100*(-3.846153846)",
		short + "date=..2026-01":                                  "Ant-8B: 80",
		short + `engine=SGL gpu="geforce rtx 3090 24GB"`:          "Ant-8B: 104 | Bee-14B: 20",
		"columns=engine run=a_sgl,a-vllm":                         "Prefill · 510 tokens: 1000* 900 | Decode · context 0: 104* 100* | Decode · context 8K: over_capacity 50",
		"rows=engine columns=context run=a-vllm":                  "vLLM: Prefill: - 900 - | vLLM: Decode: 100 - 50",
		"rows=model columns=phase keep=best model=ant-8b":         "Ant-8B: 1000 104",
		"rows=run context=1k..64k engine=vllm version=0.10..0.10": "Ant-8B · vLLM 0.10.0: 50",
		"rows=run context=1k..64k engine=vllm metric=total":       "Ant-8B · vLLM 0.10.0: 50",
	} {
		table, err := ask(sample(), query)
		if err != nil {
			t.Errorf("%s: %v", query, err)
		} else if got := sketch(table); got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
}

func TestColumnsAreSummedUpOverTheRowsThatAllHave(t *testing.T) {
	table, err := ask(sample(), "rows=model columns=engine context=0 keep=best engine!=tgi")
	if err != nil {
		t.Fatal(err)
	}
	// √(1 × 20/40) and √(100/104 × 1).
	if got := fmt.Sprintf("%d %.4f %d %.4f", table.Columns[0].Wins, table.Columns[0].OfBest.Or(0), table.Columns[1].Wins, table.Columns[1].OfBest.Or(0)); got != "1 0.7071 2 0.9806" {
		t.Error(got)
	}
}

func TestNoiseTiesAndDoubtDoesNotWin(t *testing.T) {
	noisy, doubted := measured("a", "m", "x", "decode 0 1 90"), measured("c", "m", "z", "decode 0 1 999")
	noisy.Measurements[0].TotalTPSStddev, doubted.Measurements[0].Status = run.Of(9), run.Suspect
	table, _ := ask(NewData([]*run.Run{noisy, measured("b", "m", "y", "decode 0 1 100"), doubted}, 5), "rows=model columns=engine")
	if got := sketch(table); got != "m: 90* 100* 999" {
		t.Error(got)
	}
}

func TestAWorkloadsMeansAreOneRowAndARunsCellsNever(t *testing.T) {
	a, b := measured("a", "m", "x", "end_to_end 200 1 10"), measured("b", "m", "y", "end_to_end 300 1 20", "decode 1000 1 1", "decode 1005 1 2")
	for _, m := range []*run.Measurement{&a.Measurements[0], &b.Measurements[0]} {
		m.Workload, m.StatedWorkload, m.MeanLengths = "ShareGPT", true, true
	}
	table, _ := ask(NewData([]*run.Run{a, b}, 5), "columns=engine")
	if got := sketch(table); got != "Decode · context 1,000: - 1 | Decode · context 1,005: - 2 | End to end · ShareGPT: 10 20*" {
		t.Error(got)
	}
}

func TestWhatIsOnNoAxisIsNamed(t *testing.T) {
	table, _ := ask(sample(), "rows=model columns=engine run=a-vllm,a-tgi context=0")
	var names []string
	for _, d := range table.Differences {
		names = append(names, d.Name)
	}
	// The version only follows from the engine.
	if !slices.Equal(names, []string{"date"}) || table.Differences[0].Along != BetweenColumns {
		t.Errorf("%v", names)
	}
}

func TestAFlagIsNamedUnlessASweptSettingSaysIt(t *testing.T) {
	var runs []*run.Run
	for _, size := range []string{"512", "2048"} {
		r := measured(size, "m", "llama.cpp", "decode 0 1 50")
		r.Label, r.Launch.Settings = "b"+size, []run.Setting{{Name: "batch-size", Value: size}, {Name: "ubatch-size", Value: size}}
		runs = append(runs, r)
	}
	differences := func(query string) []string {
		table, err := ask(NewData(runs, 5), query)
		if err != nil {
			t.Fatal(err)
		}
		return lists.Mapped(table.Differences, func(d Difference) string { return d.Name })
	}
	if got := differences("columns=batch-size"); !slices.Equal(got, []string{"ubatch-size"}) {
		t.Errorf("beside an axis of one flag: %v", got)
	}
	for _, r := range runs {
		r.Settings = []run.Setting{{Name: "size", Value: r.ID}}
	}
	if got := differences("columns=label"); !slices.Equal(got, []string{"size"}) {
		t.Errorf("with a swept setting: %v", got)
	}
}

func TestMistakesSayWhatThereIs(t *testing.T) {
	for query, want := range map[string]string{
		"rows=colour":                    `there is no dimension "colour"; choose from model, hardware, engine,`,
		"engine=vllm,nope":               `there is no engine "nope"; choose from SGLang, TGI, vLLM`,
		"backend=cuda":                   "no run records one",
		"metric=speed":                   "choose from total_tps,",
		"metric=ttft":                    "none of the chosen cells has ttft_ms",
		"rows=model columns=model":       "on an axis twice",
		"rows=a rows=b":                  "given twice",
		"keep=mean":                      "keep=best or keep=latest",
		"model=bee* phase=prefill":       "no measurement fits all of model=bee* phase=prefill",
		"columns=engine relative=ollama": "choose from SGLang, TGI, vLLM",
		"gpu=RTX 3090":                   `"3090" is not of the form NAME=VALUE`,
		`gpu="RTX 3090`:                  "never closed",
		"x=load":                         "for a plot",
	} {
		if _, err := ask(sample(), query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestSingle(t *testing.T) {
	q, _ := ParseText("model=ant-8b engine=vllm context=0")
	if _, err := sample().Single(q); err == nil || !strings.Contains(err.Error(), "2 measurements fit") || !strings.Contains(err.Error(), "version") {
		t.Error(err)
	}
	q.Keep = KeepLatest
	if p, err := sample().Single(q); err != nil || p.Value != run.Of(100) {
		t.Error(p, err)
	}
}

func TestAWorkloadAndAReplyLengthEachSelect(t *testing.T) {
	r := measured("a", "m", "x", "decode 0 1 10", "decode 0 1 20", "decode 0 1 30")
	for i, test := range []run.Test{{Workload: "chat", ReplyLength: 128}, {ReplyLength: 128}, {ReplyLength: 32}} {
		r.Measurements[i].Test = test
	}
	for filter, want := range map[string]string{
		"":               "chat, tg128: 10 | tg32: 30 | tg128: 20",
		"workload=chat":  "chat, tg128: 10",
		"workload=tg128": "chat, tg128: 10 | tg128: 20",
		"workload=tg32":  "tg32: 30",
	} {
		table, err := ask(NewData([]*run.Run{r}, 5), "rows=workload "+filter)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(sketch(table), "*", ""); got != want {
			t.Errorf("%s: got %s, want %s", filter, got, want)
		}
	}
}

func TestOutputIsAlsoTheReplyOfDecode(t *testing.T) {
	r := measured("a", "Ant-8B", "llama.cpp", "decode 0 1 80", "decode 0 1 90")
	r.Measurements[0].ReplyLength, r.Measurements[1].ReplyLength = 16384, 4096
	for query, want := range map[string]string{
		"rows=model columns=output": "Ant-8B: 90 80",
		"rows=model output=4k":      "Ant-8B: 90",
		"columns=model":             "tg4096: 90 | tg16384: 80",
	} {
		table, err := ask(NewData([]*run.Run{r}, 5), query)
		if err != nil {
			t.Errorf("%s: %v", query, err)
		} else if got := sketch(table); got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
}
