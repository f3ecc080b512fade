package runpage

import (
	"html"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A Card is a titled list of facts.
type Card struct {
	Title string
	Rows  CardRows
	More  CardRows // folded away, to keep the card near the height of the others
	Note  string
}

// A CardRow is one fact.
type CardRow struct {
	Name  string
	Value string
	Href  string // an http or https address, or ""
	// Detected is set for what the benchmark client saw of its own machine.
	Detected bool
}

// CardRows write themselves, for the reason that a [table.Table] does.
type CardRows []CardRow

// HTML returns the rows as a description list.
func (rows CardRows) HTML() template.HTML {
	var b strings.Builder
	b.Grow(96 * len(rows))
	b.WriteString(`<dl>`)
	for _, row := range rows {
		b.WriteString(`<div><dt>`)
		b.WriteString(html.EscapeString(row.Name))
		b.WriteString(`</dt><dd>`)
		b.WriteString(table.Anchor(row.Href, row.Value))
		if row.Detected {
			b.WriteString(` <small>detected</small>`)
		}
		b.WriteString(`</dd></div>`)
	}
	b.WriteString(`</dl>`)
	return template.HTML(b.String())
}

// Cards returns the cards of a run that have anything to say.
func Cards(r *run.Run, currency string) []Card {
	cards := []Card{hardwareCard(r.Hardware, currency), engineCard(r.Engine), modelCard(r), runCard(r), settingsCard(r)}
	for i := range cards {
		cards[i].Rows = slices.DeleteFunc(cards[i].Rows, isBlank)
	}
	return slices.DeleteFunc(cards, func(card Card) bool { return len(card.Rows) == 0 })
}

func hardwareCard(h run.Hardware, currency string) Card {
	gpu, each := h.GPU, ""
	if h.GPUCount > 1 {
		gpu, each = strings.TrimSpace(units.Int(h.GPUCount)+"× "+h.GPU), " each"
	}
	price := ""
	if h.PricePerHour.Known() {
		price = currency + units.Figure(h.PricePerHour, 2, "an hour")
	}
	card := Card{Title: "Hardware"}
	for _, row := range [][3]string{
		{"type", "Type", h.Type},
		{"gpu", "GPU", gpu},
		{"vram_gb", "VRAM", amount(h.VRAMGB, " GB"+each)},
		{"cpu", "CPU", h.CPU},
		{"ram_gb", "RAM", amount(h.RAMGB, " GB")},
		{"os", "OS", h.OS},
		{"driver", "Driver", h.Driver},
		{"power_limit_w", "Power limit", amount(h.PowerLimitW, " W"+each)},
		{"price_per_hour", "Price", price},
	} {
		detected := slices.Contains(h.Detected, row[0]) && row[2] != ""
		card.Rows = append(card.Rows, CardRow{Name: row[1], Value: row[2], Detected: detected})
		if detected {
			card.Note = "Detected on the machine that ran the benchmark. The server may not have used all of it."
		}
	}
	return card
}

func engineCard(e run.Engine) Card {
	return Card{Title: "Engine", Rows: []CardRow{
		{Name: "Engine", Value: e.Name},
		{Name: "Version", Value: e.Version},
		{Name: "Quantization", Value: e.Quantization},
		{Name: "Backend", Value: e.Backend},
		{Name: "Repository", Value: e.Repository, Href: webAddress(e.Repository)},
		{Name: "Build", Value: e.Build},
	}}
}

// modelCard has the model's size and the run's scores.
func modelCard(r *run.Run) Card {
	billions := func(n run.Number) string { return phrase.UnlessZero(n.Or(0), units.Short(n.Or(0))+" billion") }
	card := Card{Title: "Model", Rows: []CardRow{
		{Name: "Parameters", Value: billions(r.Model.ParamsB)},
		{Name: "Active", Value: billions(r.Model.ActiveB)},
		{Name: "Weights", Value: amount(r.Model.SizeGB, " GB")},
	}}
	for _, score := range scores(r) {
		card.Rows = append(card.Rows, CardRow{Name: score.Label, Value: score.Text()})
	}
	return card
}

func runCard(r *run.Run) Card {
	version := r.Tool.Version
	if version != "" && version[0] >= '0' && version[0] <= '9' && strings.Contains(version, ".") {
		version = "v" + version
	}
	rows := []CardRow{
		{Name: "Served model", Value: r.Model.Served},
		{Name: "Revision", Value: r.Model.Revision},
		{Name: "Benchmark tool", Value: units.Join(" ", r.Tool.Name, version)},
	}
	const leadingFacts = 3
	facts, more := fold(lists.Mapped(r.Method.Facts, func(f run.Fact) CardRow { return CardRow{Name: f.Name, Value: f.Value} }), leadingFacts)
	rows = append(append(rows, facts...),
		CardRow{Name: "Max output", Value: phrase.UnlessZero(r.Method.MaxOutput, units.Count(r.Method.MaxOutput, "token"))},
		CardRow{Name: "KV budget", Value: phrase.UnlessZero(r.Method.KVBudget, units.Count(r.Method.KVBudget, "token"))},
		CardRow{Name: "Date", Value: phrase.Day(r)},
	)
	for _, fact := range r.Extra {
		row := CardRow{Name: fact.Name, Value: fact.Value}
		if strings.Contains(fact.Value, "://") {
			row.Href = webAddress(fact.Value)
		}
		rows = append(rows, row)
	}
	return Card{Title: "Run", Rows: rows, More: more}
}

// settingsCard has the dimensions that the owner gave a run.
func settingsCard(r *run.Run) Card {
	card := Card{Title: "Settings"}
	for _, setting := range r.Settings {
		card.Rows = append(card.Rows, CardRow{Name: setting.Name, Value: setting.Value})
	}
	if r.Label != "" || r.Title != "" { // Otherwise the variant is in the title.
		card.Rows = append(card.Rows, CardRow{Name: "Variant", Value: r.Variant})
	}
	const leadingRows = 8
	card.Rows, card.More = fold(card.Rows, leadingRows)
	return card
}

// fold parts rows after the leading ones. Folding a single row away would save nothing.
func fold(rows []CardRow, leading int) (shown, more []CardRow) {
	if len(rows) <= leading+1 {
		return rows, nil
	}
	return rows[:leading:leading], slices.DeleteFunc(rows[leading:], isBlank)
}

func isBlank(row CardRow) bool { return row.Value == "" }

func amount(n run.Number, unit string) string {
	v, ok := n.Get()
	if !ok {
		return ""
	}
	return strings.TrimSuffix(units.Fixed(v, 1), ".0") + unit
}

// webAddress returns text as an http or https address, or "" if it is none.
// "github.com/a/b" is one; "a/b" and "javascript:a" are not.
func webAddress(text string) string {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") ||
		address.User != nil || !strings.Contains(address.Host, ".") || strings.ContainsAny(text, " \n") {
		return ""
	}
	return address.String()
}
