package chart

import (
	"slices"
	"testing"
)

func TestNamesThatCollideAreDropped(t *testing.T) {
	c := Chart{NamesEnds: true}
	for _, name := range []string{"first", "second", "third"} {
		c.Series = append(c.Series, Series{Name: name, Points: []Point{{X: 0, Y: 0}, {X: 10, Y: 0}}})
	}
	c.Series = append(c.Series, Series{Name: "apart", Points: []Point{{X: 0, Y: 10}, {X: 10, Y: 10}}})
	x, y := c.Scales(400)
	var got []string
	for _, name := range c.Names(&x, &y, 400, plotHeight, EndsMargin) {
		got = append(got, name.Name)
	}
	if want := []string{"first", "apart"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
