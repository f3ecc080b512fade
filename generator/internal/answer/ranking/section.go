package ranking

import (
	"html/template"

	"benchsite/generator/internal/render/panel"
)

// A Section is overlays between which the reader switches.
type Section struct {
	ID, Title string
	Overlays  []*Overlay
}

// Switch returns the radio buttons that choose among the overlays.
func (c Section) Switch() template.HTML {
	return panel.Switch(c.ID, c.Title, c.Overlays, func(o *Overlay) string { return o.Label })
}
