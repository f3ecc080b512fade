package mask

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

// HostOf returns the host of a URL or of "host:port", in lower case.
func HostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}

// IsLoopback reports whether a client that used the address reached its own machine.
func IsLoopback(address string) bool {
	host := HostOf(address)
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

var (
	anyAddress = regexp.MustCompile(`(?i)\b[a-z][a-z0-9+]*://[^\s'"<>)]+` + // URL
		`|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?\b|\[[0-9a-f]*:[0-9a-f:]*:[0-9a-f]+\](:\d+)?` + // IP address
		`|\bhost=['"]?[\w.-]+['"]?|\b[a-z][\w.-]*:\d{4,5}\b` + // host, as Python's errors name it
		`|\b[\w.-]+\.(` + innerSuffixes + `|home)\b`)
	anyPath = regexp.MustCompile(`(^|[\s'"=(:])(~?/[^\s'"/<>]+/|[A-Za-z]:\\)[^\s'")]*`)
)

// Places removes every address and path, and the given host names, from a text
// in which none is of use to a reader, such as a server's error message.
func Places(text string, hosts ...string) string {
	if strings.ContainsAny(text, ":.=/") {
		text = anyPath.ReplaceAllString(anyAddress.ReplaceAllString(text, "[address]"), "$1[path]")
	}
	w := Masker{}.start(text)
	for _, host := range hosts {
		w.hideWord(Finding{Text: host, With: "[address]"}, true)
	}
	return w.text
}

var (
	// The match runs to the last "@", since pasted passwords hold "@" and "/".
	urlUserInfo = regexp.MustCompile(`://\S*@`)
	urlQuery    = regexp.MustCompile(`(://[^\s?]*)\?[^\s'"]*`)
)

// URL removes user names, passwords and queries from the URLs in text.
func URL(text string) string {
	return urlQuery.ReplaceAllString(urlUserInfo.ReplaceAllString(text, "://"), "$1")
}

// Credentials is [URL] for the output of a program that was given address. It
// may quote the credentials apart from the URL, or with the URL cut in two.
func Credentials(address, text string) string {
	_, rest, _ := strings.Cut(address, "://")
	at := strings.LastIndexByte(rest, '@')
	if at < 0 {
		return URL(text)
	}
	text = URL(strings.ReplaceAll(text, rest[:at+1], ""))
	for secret := range strings.FieldsFuncSeq(rest[:at], func(r rune) bool { return strings.ContainsRune(":@/", r) }) {
		if len(secret) >= shortestSecret { // Masking "git" would only garble the message.
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
