package runjson_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

func TestRunJSONLosesNothing(t *testing.T) {
	text := readtest.Fixture(t, "run.json")
	var want run.Run
	if err := json.Unmarshal([]byte(text), &want); err != nil {
		t.Fatal(err)
	}
	readtest.Equal(t, readtest.FirstRun(t, text), want)

	list := readtest.MustRead(t, `{"schema": 1, "runs": [`+text+`,`+readtest.Fixture(t, "run.json", `"id": "tiny"`, `"id": "other"`)+`]}`).Records
	readtest.Equal(t, list[0].Run, want)
	if len(list) != 2 || list[0].Setup == list[1].Setup {
		t.Errorf("two runs must stay two: %v", list)
	}
}

func TestShortRunJSON(t *testing.T) {
	file := readtest.MustRead(t, `{"schema": 1, "engine": {"version": 0.30}, "measurements": [
		{"phase": "decode", "context": 9, "ttft": 1, "repeats": [{"total_tps": 4.75}, {"total_tps": 5.25}]},
		{"phase": "decode", "context": 0, "ttft": 1, "total_tps": 5}]}`)
	readtest.Equal(t, file.Records[0].Run.Engine.Version, "0.30")
	readtest.Equal(t, readtest.CellsOf(file), []string{
		"decode context=0 status=valid total_tps=5",
		"decode context=9 status=valid total_tps=5 repeats=[{phase=decode context=9 status=valid total_tps=4.75},{phase=decode context=9 status=valid total_tps=5.25}]",
	})
	readtest.Equal(t, fmt.Sprint(file.Problems), `[:2:45: warning: unknown key "ttft" is ignored; check its spelling in docs/run-json.md]`)
}

func TestRunThatOnlyFailed(t *testing.T) {
	file := readtest.MustRead(t, `{"schema": 1, "date": "2026-01-31 15:04 UTC", "label": "big batch", "variant": "ub4096", "aliases": ["old"],
		"settings": [{"name": "ub", "value": 4096}, {"name": "fan", "value": "on"}], "failed_attempts": [{"reason": "out of memory"}]}`)
	readtest.Equal(t, len(file.Problems), 0)
	readtest.Equal(t, file.Records[0].Run, run.Run{
		Schema: 1, Date: "2026-01-31T15:04:00Z", Label: "big batch", Variant: "ub4096", Aliases: []string{"old"},
		Settings:       []run.Setting{{Name: "fan", Value: "on"}, {Name: "ub", Value: "4096"}},
		FailedAttempts: []run.Attempt{{Reason: "out of memory"}},
	})
}
