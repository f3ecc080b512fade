package tomlfile

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

type sample struct {
	Title string        `toml:"title"`
	Count int           `toml:"count"`
	On    *bool         `toml:"on"`
	Wait  time.Duration `toml:"wait"`
	Tags  []string      `toml:"tags"`
	Card  struct {
		VRAM float64 `toml:"vram_gb"`
	} `toml:"card"`
	Jobs  []job `toml:"job"`
	Extra Pairs `toml:"extra"`
}

type job struct {
	Name string            `toml:"name"`
	Env  map[string]string `toml:"env"`
}

const sampleText = `# count = 1
title = """é "x = 1""""
count = "8" # cards
on = "yes"
wait = "30s"
tags = [0.30, 'a]', # b
  1e3, 2026-01-31 12:00:00]
card.vram_gb = 1_024

[[job]]
name = 1.10
[job.env]
A = 1.0
[[job]]
name = 1.20
env = {"B.C" = 2.0, D = true}

[extra]
"z z" = 0.50
a = {y = 1, x = [2.0, "b"]}
`

func TestValuesKeepTheirSpelling(t *testing.T) {
	want := sample{
		Title: `é "x = 1"`, Count: 8, On: new(true), Wait: 30 * time.Second, Tags: []string{"0.30", "a]", "1e3", "2026-01-31 12:00:00"},
		Jobs:  []job{{"1.10", map[string]string{"A": "1.0"}}, {"1.20", map[string]string{"B.C": "2.0", "D": "true"}}},
		Extra: Pairs{{"z z", "0.50"}, {"a.y", "1"}, {"a.x", "2.0, b"}},
	}
	want.Card.VRAM = 1024
	windows := strings.ReplaceAll(sampleText, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(windows)
	ansi, _ := charmap.Windows1252.NewEncoder().String(windows)
	for name, text := range map[string]string{
		"plain": sampleText, "BOM": "\ufeff" + windows, "UTF-16LE": little, "UTF-16BE": big, "ANSI": ansi,
		"pasted": "```toml\n" + strings.ReplaceAll(sampleText, "on =", "on\u00a0=") + "```\n",
	} {
		var got sample
		if _, problems := Decode("f", []byte(text), &got); len(problems) > 0 {
			t.Errorf("%s: %q", name, problems)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestProblemsGivePlaceAndCure(t *testing.T) {
	for _, test := range [][3]string{
		{"tilte = 1", `f:1:1: warning: unknown key "tilte"`, `did you mean "title"?`},
		{"[card]\n  vram = 1", `f:2:3: warning: unknown key "card.vram"`, `did you mean "vram_gb"?`},
		{"vram_gb = 1", "f:1:1: warning", "it belongs under [card]"},
		{"[card]\ntitle = 1", "f:2:1: warning", "above the first [table]"},
		{"[[job]]\n[[job]]\nzzz = 1", `f:3:1: warning: unknown key "job.zzz"`, "the keys here are env, name"},
		{"count = 1.5", `f:1:9: count: "1.5" is not a whole number`, "like 8"},
		{"title = [1]", "f:1:9: title: this takes one value", "braces"},
		{"card = 'x'", "f:1:8: card: this is a table", "below it"},
		{"on = 'maybe'", "f:1:6: on:", "like true"},
		{"\ntitle = 0.30.1", "f:2:", `title = "…"`},
		{"title = “a”", "f:1:9:", `straight quotes (")`},
		{`title = "C:\Users"`, "f:1:", "several lines"},
		{"title: a", "f:1:", "[table]"},
		{"title = 1\ntitle = 2", "f:2:", "keep one of the two"},
		{"tags = " + strings.Repeat("[", 100000), "f:1:", "check the brackets"},
	} {
		_, problems := Decode("f", []byte(test[0]), &sample{})
		if len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), test[1]) || !strings.HasSuffix(problems[0].Error(), test[2]) {
			t.Errorf("%.40q: got %q", test[0], problems)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sampleText))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, problems := Decode("f", data, &sample{})
		for _, p := range problems {
			if p.File != "f" || p.What == "" {
				t.Fatalf("%+v", p)
			}
		}
	})
}
