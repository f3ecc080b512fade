package queryview

import (
	"html/template"

	"benchsite/generator/internal/render/panel"
)

// Grids is what partials/grids.html lays out: tables across runs, between which the reader switches, or a plot.
type Grids struct {
	ID, Title string
	Panels    []Grid
}

// A Grid is one table or plot among [Grids].
type Grid struct {
	Label string
	Table *Table
	Plot  *Plot
	// Explore is the address of the same question on the explore page, or "".
	Explore string
}

// Switch returns the radio buttons that choose among the panels.
func (g *Grids) Switch() template.HTML {
	return panel.Switch(g.ID, "Cell", g.Panels, func(p Grid) string { return p.Label })
}
