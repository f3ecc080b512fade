package export

import (
	"bytes"

	"github.com/goccy/go-json"

	"benchsite/generator/internal/model/run"
)

// RunJSON appends the run.json of a run, on one line.
func RunJSON(buf *bytes.Buffer, r *run.Run) error {
	return json.NewEncoder(buf).Encode(r)
}

// JSON appends an indented document that holds several runs.
func JSON(buf *bytes.Buffer, runs []*run.Run) error {
	encoder := json.NewEncoder(buf)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Schema int        `json:"schema"`
		Runs   []*run.Run `json:"runs"`
	}{run.Schema, append([]*run.Run{}, runs...)})
}
