package table

import (
	"strings"

	"benchsite/generator/internal/base/diag"
)

// Plain returns text on one line, without the control characters that would
// steer a terminal.
func Plain(text string) string {
	if strings.ContainsAny(text, "\r\n\t") {
		text = lineBreaks.Replace(text)
	}
	return diag.Printable(strings.TrimSpace(text))
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")

// Escape returns text as Markdown that shows just that text, also in a table:
// no markup, no link, and no mention that would notify someone.
func Escape(text string) string {
	if !strings.ContainsFunc(text, mayBeMarkup) {
		return strings.TrimSpace(text)
	}
	return markdownEscapes.Replace(Plain(text))
}

// mayBeMarkup is false for what figures and most words are made of. The letter w can start "www.".
func mayBeMarkup(r rune) bool {
	plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == ' ' || r == ',' || r == '.' || r == '/'
	return !plain || r == 'w'
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "|", `\|`, "$", `\$`, "^", `\^`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`,
	// GitHub finds mentions and issue numbers after it has undone escapes.
	"@", "@&#8288;", "#", `\#&#8288;`,
)

// Code returns text as a Markdown code span for a cell of a table.
func Code(text string) string {
	text = Plain(text)
	if strings.TrimSpace(text) == "" || strings.ContainsAny(text, "`|") {
		return Escape(text)
	}
	return "`" + text + "`"
}

// Link returns Markdown that is already escaped as a link to an address.
func Link(markdown, address string) string {
	return "[" + markdown + "](" + linkEscapes.Replace(address) + ")"
}

var linkEscapes = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "|", "%7C")
