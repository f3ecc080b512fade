package export

import (
	"bytes"
	"encoding/json"

	"benchsite/generator/internal/model/run"
)

// Index appends a site's runs.json: what each run is, and where its data lies.
func Index(buf *bytes.Buffer, runs []*run.Run) error {
	type entry struct {
		ID       string       `json:"id"`
		Title    string       `json:"title"`
		Date     string       `json:"date,omitempty"`
		Tags     []string     `json:"tags,omitempty"`
		Model    run.Model    `json:"model"`
		Hardware run.Hardware `json:"hardware"`
		Engine   run.Engine   `json:"engine"`
		Tool     run.Tool     `json:"tool"`
		Page     string       `json:"page"`
		Data     string       `json:"data"`
	}
	entries := make([]entry, len(runs))
	for i, r := range runs {
		dir := "runs/" + r.ID + "/"
		entries[i] = entry{r.ID, r.Heading(), r.Date, r.Tags, r.Model, r.Hardware, r.Engine, r.Tool, dir + "index.html", dir + "run.json"}
	}
	return json.NewEncoder(buf).Encode(struct {
		Schema int     `json:"schema"`
		Runs   []entry `json:"runs"`
	}{run.Schema, entries})
}
