package units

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
