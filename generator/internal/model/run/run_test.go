package run

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

func TestMissingIsNotZero(t *testing.T) {
	cell := Measurement{Key: Key{Phase: Decode, Concurrency: 1}, Status: Valid}
	cell.CompletedRequests = Of(0)
	cell.TTFTMs = Positive(0)
	cell.ITLMs = Of(math.NaN())
	cell.TotalTPS = Of(1).Over(Of(0))
	got, err := json.Marshal(cell)
	if err != nil {
		t.Fatal(err)
	}
	want := `{"phase":"decode","context":0,"concurrency":1,"status":"valid","completed_requests":0}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAllFiguresNamesEveryField(t *testing.T) {
	var figures Figures
	fields := reflect.ValueOf(&figures).Elem()
	if len(AllFigures) != fields.NumField() {
		t.Fatalf("AllFigures has %d entries for %d fields", len(AllFigures), fields.NumField())
	}
	for i, figure := range AllFigures {
		name, _, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ",")
		if figure.Name != name || figure.Field(&figures) != fields.Field(i).Addr().Interface() {
			t.Errorf("entry %d (%s) does not lead to the field %s", i, figure.Name, name)
		}
	}
}

func TestCombine(t *testing.T) {
	cell := func(status Status, tps float64) Measurement {
		return Measurement{Status: status, Figures: Figures{TotalTPS: Positive(tps)}}
	}
	tests := []struct {
		name    string
		cells   []Measurement
		status  Status
		tps     Number
		repeats int
	}{
		{"odd count", []Measurement{cell(Valid, 30), cell(Valid, 10), cell(Valid, 11)}, Valid, Of(11), 3},
		{"even count", []Measurement{cell(Valid, 10), cell(Valid, 12)}, Valid, Of(11), 2},
		{"disagreeing", []Measurement{cell(Valid, 10), cell(Valid, 20)}, Suspect, Of(15), 2},
		{"half is no majority", []Measurement{cell(Valid, 311), cell(Valid, 434), cell(Valid, 436), cell(Valid, 669)}, Suspect, Of(435), 4},
		{"suspect moves nothing", []Measurement{cell(Suspect, 99), cell(Valid, 10)}, Valid, Of(10), 2},
		{"a skip is no repeat", []Measurement{cell(OverCapacity, 0), cell(Valid, 10)}, Valid, Of(10), 0},
		{"never run", []Measurement{cell(NotRun, 0), cell(OverCapacity, 0)}, OverCapacity, Number{}, 0},
		{"nested", []Measurement{Combine([]Measurement{cell(Valid, 1), cell(Valid, 9)}), cell(Valid, 9)}, Valid, Of(9), 3},
	}
	for _, tt := range tests {
		got := Combine(tt.cells)
		if got.Status != tt.status || got.TotalTPS != tt.tps || len(got.Repeats) != tt.repeats {
			t.Errorf("%s: got %s, %v tok/s, %d repeats", tt.name, got.Status, got.TotalTPS, len(got.Repeats))
		}
	}
}

func TestSameLength(t *testing.T) {
	tests := []struct {
		a, b       int
		mean, want bool
	}{
		{0, 0, false, true},
		{0, 1, true, false},
		{8192, 8150, false, true},
		{8192, 8000, false, false},
		{8192, 8000, true, true},
		{1024, 960, true, false},
	}
	for _, tt := range tests {
		if SameLength(tt.a, tt.b, tt.mean) != tt.want || SameLength(tt.b, tt.a, tt.mean) != tt.want {
			t.Errorf("SameLength(%d, %d, %t) is not %t both ways", tt.a, tt.b, tt.mean, tt.want)
		}
	}
}

func TestHeading(t *testing.T) {
	tests := map[string]Run{
		"Mine":                   {Title: "Mine", Model: Model{Name: "m"}},
		"m on RTX 3090 24GB":     {Model: Model{Name: "m"}, Hardware: Hardware{GPU: "RTX 3090", VRAMGB: Of(24)}},
		"m on 2× A100-SXM4-80GB": {Model: Model{Served: "m"}, Hardware: Hardware{GPU: "A100-SXM4-80GB", GPUCount: 2, VRAMGB: Of(80)}},
		"some-id":                {ID: "some-id"},
	}
	for want, r := range tests {
		if got := r.Heading(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPercentileNeedsASampleBeyondIt(t *testing.T) {
	for _, tt := range []struct {
		n, p int
		want Number
	}{
		{0, 90, Number{}}, {9, 90, Number{}}, {11, 90, Of(10)}, {19, 95, Number{}}, {21, 95, Of(20)},
		{99, 99, Number{}}, {101, 99, Of(100)}, {16, 90, Of(14.5)},
	} {
		values := make([]float64, tt.n)
		for i := range values {
			values[i] = float64(i + 1)
		}
		if got := Percentile(values, tt.p); got != tt.want {
			t.Errorf("p%d of 1..%d is %q, want %q", tt.p, tt.n, got, tt.want)
		}
	}
}
