package formats_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

// TestMain fixes rapid's seed, which -rapid.seed can still change.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// checkRead holds Read to what it promises for any input at all.
func checkRead(t rapid.TB, text string) {
	data := []byte(text)
	file, err := formats.Read(data)
	if string(data) != text {
		t.Fatal("Read changed its input")
	}
	if err != nil {
		var problem *diag.Problem
		if !errors.As(err, &problem) || problem.What == "" || problem.Cure == "" {
			t.Fatalf("error %v lacks a cause or a cure", err)
		}
		return
	}
	if (len(file.Records) == 0) == (file.Skipped == "") {
		t.Fatalf("%d records, skipped as %q", len(file.Records), file.Skipped)
	}
	clear(data) // nothing that was read may refer to it
	if again, _ := formats.Read([]byte(text)); !cmp.Equal(file, again) {
		t.Fatalf("two readings differ: %s", cmp.Diff(file, again))
	}
	for _, record := range file.Records {
		checkRun(t, record.Run)
	}
}

func TestOddValues(t *testing.T) {
	value := regexp.MustCompile(`\b\d+(\.\d+)?\b|"[^"]*"|true|false|null`)
	odd := rapid.SampledFrom(strings.Fields(`0 -1 0.5 1e-320 1e11 1e308 1e999 1999999999 99999999999999999999 NaN -Infinity null true "" "x" [] {} [[1]]`))
	for _, name := range readtest.FixtureNames(t) {
		clean := readtest.Fixture(t, name)
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text := clean
			for range rapid.IntRange(1, 3).Draw(t, "edits") {
				at := rapid.SampledFrom(value.FindAllStringIndex(text, -1)).Draw(t, "at")
				text = text[:at[0]] + odd.Draw(t, "value") + text[at[1]:]
			}
			checkRead(t, text)
		}))
	}
}

// Wherever a file is cut, no speed comes out that the whole file does not have.
func TestTruncationInventsNoSpeed(t *testing.T) {
	speeds := func(file reader.File) (all []run.Number) {
		for _, record := range file.Records {
			for _, m := range record.Run.Measurements {
				if m.Repeats == nil {
					all = append(all, m.TotalTPS)
				}
				for _, repeat := range m.Repeats {
					all = append(all, repeat.TotalTPS)
				}
			}
		}
		return all
	}
	for _, name := range readtest.FixtureNames(t) {
		text := readtest.Fixture(t, name)
		whole := append(speeds(readtest.MustRead(t, text)), run.Number{})
		for end := range len(strings.TrimSpace(text)) {
			file, err := formats.Read([]byte(text[:end]))
			for _, speed := range speeds(file) {
				if !slices.Contains(whole, speed) {
					t.Fatalf("%s cut at %d has the speed %v", name, end, speed)
				}
			}
			if strings.HasSuffix(name, ".json") && name != "llama-reply.json" && end > len("[\n  ") && err == nil && file.Problems == nil {
				t.Fatalf("%s cut at %d passes in silence: %q", name, end, file.Skipped)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range readtest.FixtureNames(f) {
		f.Add(readtest.Fixture(f, name))
	}
	for _, save := range savings {
		f.Add(save(readtest.Fixture(f, "llama-bench.md")))
	}
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, text) })
}

// FuzzTable keeps the fuzzer on the rows of each kind of table.
func FuzzTable(f *testing.F) {
	headers := []string{
		"|model|size|params|backend|test|t/s|\n", "|PP|TG|B|N_KV|S_PP t/s|S_TG t/s|\n", "|model|test|t/s|est_ppt (ms)|\n",
		"n_prompt;n_gen;avg_ts\n", "model,test_name,t_s_mean\n", "|PP|TG|N_KV|S_PP t/s|S_TG t/s|\n",
	}
	for i, rows := range []string{"|a|1|2|c|pp1+tg2 @ d3|4 ± 5|\n", "|1|2|3|4|5|6|\n", "|a|pp1|2|3|\n|a|tg1|2||\n", "1;0;2,5\n", "a,pp1 (c2),3\n", "|1|2|3|4|5|\nKilled\n"} {
		f.Add(uint(i), rows)
	}
	f.Fuzz(func(t *testing.T, kind uint, rows string) { checkRead(t, headers[kind%uint(len(headers))]+rows) })
}

func checkRun(t rapid.TB, r run.Run) {
	for _, m := range r.Measurements {
		if m.Status.HasNumbers() != (m.TotalTPS.Or(0) > 0) || m.Status == run.Valid && m.TotalTPS.Or(0) > reader.MaxSpeed {
			t.Fatalf("status and speed disagree: %s", readtest.Brief(m))
		}
	}
	published, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	// The run.json reader refuses negative and huge figures, so this finds those too.
	file, err := formats.Read(published)
	if err != nil || len(file.Records) != 1 {
		t.Fatalf("cannot read back %s: %v", published, err)
	}
	if again, _ := json.Marshal(file.Records[0].Run); !bytes.Equal(again, published) {
		t.Fatalf("%s\nreads back as\n%s", published, again)
	}
}
