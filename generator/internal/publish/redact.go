package publish

import (
	"regexp"
	"strings"
)

var (
	// The match runs to the last "@", since pasted passwords hold "@" and "/".
	urlUserInfo = regexp.MustCompile(`://\S*@`)
	urlQuery    = regexp.MustCompile(`(://[^\s?]*)\?[^\s'"]*`)
)

// Redact removes user names, passwords and queries from the URLs in text.
func Redact(text string) string {
	return urlQuery.ReplaceAllString(urlUserInfo.ReplaceAllString(text, "://"), "$1")
}

// redactFor is [Redact] for a program's output, which may quote the
// credentials in remote apart from the URL, or with the URL cut in two.
func redactFor(remote, text string) string {
	_, rest, _ := strings.Cut(remote, "://")
	at := strings.LastIndexByte(rest, '@')
	if at < 0 {
		return Redact(text)
	}
	text = Redact(strings.ReplaceAll(text, rest[:at+1], ""))
	const shortestSecret = 6 // Masking "git" would only garble the message.
	for secret := range strings.FieldsFuncSeq(rest[:at], func(r rune) bool { return strings.ContainsRune(":@/", r) }) {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
