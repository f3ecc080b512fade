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
			Source  []string
			Outputs []struct{ Text []string }
		}
	}
	if json.Unmarshal(data, &notebook) != nil || notebook.Cells == nil {
		return data
	}
	var text []byte
	for _, cell := range notebook.Cells {
		for _, line := range cell.Source {
			if command, ok := strings.CutPrefix(line, "!"); cell.Type == "markdown" {
				text = append(text, line...)
			} else if ok || strings.HasPrefix(line, "%env ") {
				text = append(text, "$ "+strings.TrimRight(command, "\\\n")+"\n"...)
			}
		}
		for _, output := range cell.Outputs {
			text = append(text, strings.Join(output.Text, "")...)
		}
		text = append(text, "\n\n"...)
	}
	return text
}
