package query

import (
	"strings"
	"testing"

	"benchsite/generator/internal/answer/answertest"
)

func TestLimitOfPlaces(t *testing.T) {
	d := NewData(answertest.ManyRuns(1000, 1000), 5)
	for text, want := range map[string]string{
		"rows=model columns=run":             "1,000 rows by 1,000 columns are more than the limit of 500,000 places; add a filter, or move",
		"rows=engine columns=run":            "1,000 rows by 1,000 columns", // once split by load
		"x=run lines=model":                  "1,000 lines by 1,000 values of x are more than",
		"rows=model columns=run load=1..708": "708 rows by 708 columns",
		"rows=model columns=run load=1..707": "",
		"rows=model,run":                     "",
	} {
		q, err := ParseText(text)
		if err != nil {
			t.Fatal(err)
		}
		if q.X != "" {
			_, err = d.Plot(q)
		} else {
			_, err = d.Table(q)
		}
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestATrimmedTableHasNoLimit(t *testing.T) {
	d := NewData(answertest.ManyRuns(1000, 1), 5)
	q := Query{Rows: []string{Cell}, Columns: []string{"run"}, MostRows: 100, MostColumns: 24}
	if table, err := d.Table(q); err != nil || table.AllRows*table.AllColumns <= maxPlaces {
		t.Fatalf("a trimmed table of a million places: %v", err)
	}
}

func BenchmarkRefusal(b *testing.B) {
	d, q := NewData(answertest.ManyRuns(2000, 2000), 5), Query{Rows: []string{"model"}, Columns: []string{"run"}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := d.Table(q); err == nil {
			b.Fatal("four million places were not refused")
		}
	}
}
