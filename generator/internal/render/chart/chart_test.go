package chart

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

func labels(s Scale) []string {
	var texts []string
	for _, t := range s.Ticks {
		texts = append(texts, t.Label)
	}
	return texts
}

func TestTicks(t *testing.T) {
	tests := []struct {
		name   string
		axis   Axis
		width  float64
		values []float64
		want   []string
	}{
		{"round steps from zero", Axis{}, 0, []float64{70, 1682}, []string{"0", "500", "1,000", "1,500", "2,000"}},
		{"small values", Axis{}, 0, []float64{0.11}, []string{"0", "0.025", "0.05", "0.075", "0.1", "0.125"}},
		{"decades", Axis{Log: true}, 0, []float64{29, 28155}, []string{"10", "100", "1,000", "10,000", "100,000"}},
		{"loads as measured", Axis{Log: true}, phoneWidth, []float64{8, 1, 2, 3, 2}, []string{"1", "2", "3", "8"}},
		{"crowded loads are thinned", Axis{Log: true}, phoneWidth, []float64{1, 100, 101, 102, 1000}, []string{"1", "100", "1,000"}},
		{"one value", Axis{Log: true}, phoneWidth, []float64{4}, []string{"4"}},
	}
	for _, tt := range tests {
		if got := labels(tt.axis.fit(tt.values, tt.width)); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestEveryValueFitsItsAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(1e-3, 1e9)), 1, 12).Draw(t, "values")
		s := Axis{Log: rapid.Bool().Draw(t, "log")}.fit(slices.Clone(values), rapid.SampledFrom([]float64{0, phoneWidth}).Draw(t, "width"))
		for _, v := range values {
			if share := s.Share(v); !(share >= -1e-9 && share <= 1+1e-9) {
				t.Fatalf("%v lies at %v of the axis from %v to %v", v, share, s.low, s.high)
			}
		}
	})
}

func TestBothDrawingsShowThePointsAndKeepTextAsText(t *testing.T) {
	const name = `it's "<script>alert(1)</script>"`
	c := Chart{
		Title: name, X: Axis{Title: name, Log: true}, Y: Axis{Unit: "tok/s", Decimals: 1},
		Series: []Series{{Name: name, Points: []Point{{X: 1, Y: 250}, {X: 2, Y: 500}, {X: 4, Y: 1000, Label: name}}}},
	}
	figure, err := c.HTML()
	if err != nil {
		t.Fatal(err)
	}
	if want := `d="M 0 150 500 100 1000 0"`; !strings.Contains(string(figure), want) {
		t.Errorf("the static line is not %s in %s", want, figure)
	}
	root, err := html.Parse(strings.NewReader(string(figure)))
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Series []struct {
			Name string
			Data []struct{ Name string }
		}
	}
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data == "script" {
			t.Error("a name became a script")
		}
		for _, attribute := range node.Attr {
			if attribute.Key == "data-options" {
				if err := json.Unmarshal([]byte(attribute.Val), &got); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if len(got.Series) != 1 || got.Series[0].Name != name || got.Series[0].Data[2].Name != "1,000.0 tok/s · "+name {
		t.Errorf("the options hold %+v", got)
	}
}
