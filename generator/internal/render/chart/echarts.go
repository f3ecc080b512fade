package chart

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
	"github.com/goccy/go-json"

	"benchsite/generator/internal/model/units"
)

// options is the part of the ECharts options that differs between charts, less
// the series. The theme's script adds colours, which it reads from the
// stylesheet, and margins.
type options struct {
	XAxis   opts.XAxis   `json:"xAxis"`
	YAxis   opts.YAxis   `json:"yAxis"`
	Tooltip opts.Tooltip `json:"tooltip"`
	// The ticks of the static drawing, so that nothing moves in the upgrade.
	XTicks []Tick `json:"xTicks"`
	YTicks []Tick `json:"yTicks"`
}

// A series has some hundred options, of which only the name and the data vary
// beyond these, so the rest is encoded once for each marker.
var lineOptions = sync.OnceValue(func() (encoded []string) {
	for _, symbol := range [Markers]string{"circle", "rect", "triangle", "diamond", "path://M0 0H10L5 10Z"} {
		object, _ := json.Marshal(charts.SingleSeries{Type: types.ChartLine, Symbol: symbol}) // It holds only text.
		encoded = append(encoded, strings.TrimSuffix(string(object), "}"))
	}
	return encoded
})

// writeOptions writes JSON that can stand in an attribute between single quotes.
func (c *Chart) writeOptions(p *pen, x, y *Scale) error {
	o := options{
		XAxis:   opts.XAxis{Type: x.kind(), Name: c.X.Title, Min: x.low, Max: x.high},
		YAxis:   opts.YAxis{Type: y.kind(), Min: y.low, Max: y.high},
		Tooltip: opts.Tooltip{Trigger: "axis"},
		XTicks:  x.Ticks, YTicks: y.Ticks,
	}
	if c.Scatter {
		o.Tooltip.Trigger = "item"
	}
	object, err := json.Marshal(&o)
	if err != nil {
		return err
	}
	if bytes.ContainsRune(object, '\'') {
		object = bytes.ReplaceAll(object, []byte("'"), []byte(`\u0027`))
	}
	p.out = append(p.out, object[:len(object)-1]...) // The series follow.
	heads, separator := lineOptions(), `,"series":[`
	for _, series := range c.Series {
		p.write(separator)
		p.write(heads[series.Style%Markers])
		if series.Name != "" {
			p.write(`,"name":"` + inJSON.Replace(series.Name) + `"`)
		}
		p.write(`,"data":[`)
		for i, point := range series.Points {
			if i > 0 {
				p.write(",")
			}
			c.writeDatum(p, point)
		}
		separator = `]},`
	}
	p.write(`]}]}`)
	return nil
}

// writeDatum gives a point the tooltip's text as its name, so that the browser
// rounds nothing differently from the tables. Its value is x, y, x as text, and
// 1 for a marked point.
func (c *Chart) writeDatum(p *pen, point Point) {
	p.write(`{"name":"`)
	if c.Y.Change {
		p.write(units.Change(point.Y))
	} else {
		p.out = units.AppendFigure(p.out, point.Y, c.Y.Decimals, inJSON.Replace(c.Y.Unit))
	}
	if point.Label != "" {
		p.write(" · ")
		p.write(inJSON.Replace(point.Label))
	}
	x, label := coarse(point.X), c.X.Figure
	if c.X.Label != nil || c.X.Log {
		x, label = point.X, c.X.label
	}
	p.number(`","value":[`, x)
	p.number(",", coarse(point.Y))
	p.write(`,"` + inJSON.Replace(label(point.X)) + `"`)
	if point.Marked {
		p.write(",1")
	}
	p.write("]}")
}

// inJSON escapes text for a string of JSON inside an attribute.
var inJSON = func() *strings.Replacer {
	var pairs []string
	for c := range rune(128) {
		if c < ' ' || strings.ContainsRune(`"'\<>&`, c) {
			pairs = append(pairs, string(c), fmt.Sprintf(`\u%04x`, c))
		}
	}
	return strings.NewReplacer(pairs...)
}()

// coarse drops the digits that cannot move a point on the screen.
func coarse(v float64) float64 {
	if math.Abs(v) < 1 {
		return v
	}
	return math.Round(v*100) / 100
}

func (s *Scale) kind() string {
	if s.log {
		return "log"
	}
	return "value"
}
