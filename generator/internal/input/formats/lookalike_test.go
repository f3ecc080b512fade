package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
)

const speedTable = "| Model | t/s (old) | t/s (new) |\n|---|---|---|\n| tiny | 20 | 30 |\n"

func TestLookalikesHaveACure(t *testing.T) {
	for text, cure := range map[string]string{
		speedTable:                              "[[match]]",
		"model,generation_tps\ntiny,30\n":       "[[match]]",
		"# by hand\nmodel,out_tok_s\ntiny,30\n": "[[match]]",
		fmt.Sprintf(`{"stdout": %q}`, benchHeader+benchRow("tg128", 9)): `"result"`,
		`{"runs": [{"tokens_per_second": 30}]}`:                         "[[match]]",
		benchRow("tg128", 9):                                            "header",
		"| 512 | 128 | 0 | 1.0 | 512 | 4 | 32 |\n":                      "header",
		benchHeader: "again",
		oneCard:     "again",
		"│ ctx \\ conc │ 1 │\n│ 0 │ 185.5 │\n":                                  "--output",
		"eval rate: 15.49 tokens/s\n":                                           "--verbose",
		llamaLines(9, 9, 9):                                                     "at least 16 tokens",
		"Averages: prompt_tps=9.000, generation_tps=9.000, peak_memory=1.000\n": "Timing with",

		"| Model | Accuracy |\n|---|---|\n| tiny | 0.7 |\n": "",
		"name,https\na,1\n":                         "",
		"#!/bin/sh\ngrep 'eval rate:.* tokens/s'\n": "",
		"Speed, in tokens per second, is what we measure here, and it depends on many a thing.\n": "",
	} {
		file, err := formats.Read([]byte(text))
		if err != nil || file.Records != nil || !strings.Contains(file.Cure, cure) || cure == "" && file.Cure != "" {
			t.Errorf("%q: error %v, skipped as %q with the cure %q; want %q", text, err, file.Skipped, file.Cure, cure)
		}
	}
}

func TestANotebookIsReadAsItsConsole(t *testing.T) {
	cell := func(numa string, speed int) string {
		return fmt.Sprintf(`{"cell_type": "code", "outputs": [{"text": [%q, %q]}], "source": ["key = 1\n", "!llama-bench -m a --numa %s"]}`, benchHeader, benchRow("tg128", speed), numa)
	}
	lists := `{"cells": [` + cell("isolate", 20) + "," + cell("distribute", 60) + `], "nbformat": 4}`
	joined := strings.NewReplacer(`["`, `"`, `"]`, `"`, `\n", "`, `\n`).Replace(lists)
	for _, notebook := range []string{lists, joined} {
		readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, notebook)), "--numa isolate 20|--numa distribute 60")
	}
}

func TestADraftByFrontMatterIsAnError(t *testing.T) {
	for matter, fails := range map[string]bool{"---\ntitle: a\ndraft: true\n---\n": true, "+++\ndraft = true\n+++\n": true, "---\ndraft: false\n---\n": false} {
		_, err := formats.Read([]byte(matter + benchHeader + benchRow("tg128", 9)))
		readtest.Equal(t, err != nil, fails)
	}
}

func TestUnreadPartsAreNamed(t *testing.T) {
	file := readtest.MustRead(t, benchHeader+benchRow("pp512", 9)+"\n"+speedTable+"## Larger\n"+benchRow("pp512", 1))
	readtest.Equal(t, fmt.Sprint(file.Problems), "[:5:1: warning: left out: a table of speeds in no known format; "+reader.CureRule+
		" :9:1: warning: left out: rows of a benchmark's table without their header; "+reader.CureHeader+"]")
}

func TestAColumnNamedForATestIsASpeed(t *testing.T) {
	for _, name := range []string{"pp512", "pp512/s", "tg128 @ d4096"} {
		file, err := formats.Read([]byte("| model | " + name + " |\n|---|---|\n| A | 59.5 |\n"))
		if err != nil || file.Cure != reader.CureRule {
			t.Errorf("%s: error %v, cure %q", name, err, file.Cure)
		}
	}
}

func TestLargeFilesThatAreNoResults(t *testing.T) {
	const turn = `{"from": "human", "value": "a | b"}`
	for name, text := range map[string]string{
		"a data set":       "[" + strings.Repeat(turn+",\n", reader.MaxStrays) + turn + "]",
		"a trace cut off":  `{"traceEvents": [` + strings.Repeat(turn+",", reader.MaxStrays),
		"a table of words": strings.Repeat("t/s | test | model | backend of a | b\n", reader.MaxStrays+1),
	} {
		if file, err := formats.Read([]byte(text)); err != nil || file.Records != nil || file.Cure != "" {
			t.Errorf("%s: error %v, skipped as %q", name, err, file.Skipped)
		}
	}
	readtest.Equal(t, formats.Resembles([]byte("["+turn)), false)
	for _, name := range []string{"vllm.jsonl", "sglang.jsonl", "guidellm.json", "inference-bench.json", "llama-bench.csv"} {
		readtest.Equal(t, formats.Resembles([]byte(readtest.Fixture(t, name))), true)
	}
}
