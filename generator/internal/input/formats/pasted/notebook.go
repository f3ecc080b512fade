package pasted

import (
	"bytes"
	"encoding/json"
	"strings"
)

// fromNotebook returns a Jupyter notebook as a console would have shown it: its
// prose, its shell commands and what they printed. Other text is returned as it is.
func fromNotebook(data []byte) []byte {
	if !bytes.Contains(data[:min(len(data), MaxLine)], []byte(`"cell_type"`)) {
		return data
	}
	var notebook struct {
		Cells []struct {
			Type    string `json:"cell_type"`
			Source  notebookText
			Outputs []struct{ Text notebookText }
		}
	}
	if json.Unmarshal(data, &notebook) != nil || notebook.Cells == nil {
		return data
	}
	var text []byte
	for _, cell := range notebook.Cells {
		for line := range strings.Lines(string(cell.Source)) {
			if command, ok := strings.CutPrefix(line, "!"); cell.Type == "markdown" {
				text = append(text, line...)
			} else if ok || strings.HasPrefix(line, "%env ") {
				text = append(text, "$ "+strings.TrimRight(command, "\\\n")+"\n"...)
			}
		}
		for _, output := range cell.Outputs {
			text = append(text, output.Text...)
		}
		text = append(text, "\n\n"...)
	}
	return text
}

// A notebookText is saved as one string, or as a list of its lines.
type notebookText string

func (t *notebookText) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(t))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*t = notebookText(strings.Join(lines, ""))
	return err
}
