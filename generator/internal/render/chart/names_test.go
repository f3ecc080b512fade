package chart

import (
	"fmt"
	"slices"
	"testing"
)

func TestLinesThatConvergeAreNamedInTheirOrder(t *testing.T) {
	c := Chart{NamesEnds: true}
	for i, end := range []float64{0.1, 0.3, 0.2, 10} {
		c.Series = append(c.Series, Series{Name: fmt.Sprint("line", i), Points: []Point{{X: 0, Y: 5}, {X: 10, Y: end}}})
	}
	x, y := c.Scales(400)
	var got []string
	for _, name := range c.Names(&x, &y, 400, plotHeight, 180) {
		got = append(got, fmt.Sprintf("%s at %v", name.Name, name.level+name.Drop))
	}
	if want := []string{"line3 at 0", "line1 at 172", "line2 at 186", "line0 at 200"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNamesOfPointsThatCollideAreDropped(t *testing.T) {
	points := []Point{{X: 5, Y: 5, Name: "right"}, {X: 5, Y: 5, Name: "left"}, {X: 5, Y: 5, Name: "dropped"}, {X: 10, Y: 10}}
	c := Chart{Scatter: true, Series: []Series{{Dots: true, Points: points}}}
	x, y := c.Scales(400)
	if names := c.Names(&x, &y, 400, plotHeight, 0); len(names) != 2 || names[0].Aside < 0 || names[1].Aside > 0 {
		t.Errorf("got %+v", names)
	}
}
