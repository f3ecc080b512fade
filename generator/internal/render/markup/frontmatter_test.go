package markup

import "testing"

func TestANearMissOfDraftInYAMLIsAnError(t *testing.T) {
	for header, line := range map[string]int{
		"title: x\nDraft: true":         3,
		"darft: yes":                    2,
		"params:\n  draft: true":        3,
		"draft: true":                   0,
		"Draft: false\nlayout: article": 0,
	} {
		_, _, problems := Split("a.md", []byte("---\n"+header+"\n---\ntext"))
		got := 0
		if len(problems) > 0 && !problems[0].Warning {
			got = problems[0].Line
		}
		if got != line {
			t.Errorf("%q: error on line %d, want %d", header, got, line)
		}
	}
}
