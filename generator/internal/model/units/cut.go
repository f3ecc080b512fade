package units

import "strings"

// Some lists at most so many items, and counts the rest: "a, b and 3 more".
func Some(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:most], ", ") + " and " + Int(len(items)-most) + " more"
}

// CutEnd shortens text to at most most characters, such as a build's long version.
func CutEnd(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

// CutStart is [CutEnd] for text whose end says most, such as an id.
func CutStart(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return "…" + string(letters[len(letters)-most+1:])
	}
	return text
}
