package formats

import (
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// hostOf returns the host of a URL or of "host:port".
func hostOf(address string) string {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}

// isLoopback reports whether a client that used the address reached its own machine.
func isLoopback(address string) bool {
	host := hostOf(address)
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (ip.IsLoopback() || ip.IsUnspecified())
}

var (
	// places match what says where a machine is or who uses it.
	places = regexp.MustCompile(`(?i)\b[a-z][a-z0-9+]*://[^\s'"<>)]+` + // URL
		`|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?\b|\[[0-9a-f]*:[0-9a-f:]*:[0-9a-f]+\](:\d+)?` + // IP address
		`|\bhost=['"]?[\w.-]+['"]?|\b[a-z][\w.-]*:\d{4,5}\b` + // host, as Python's errors name it
		`|\b[\w.-]+\.(local|lan|internal|home|corp|svc|ts\.net)\b`)
	paths = regexp.MustCompile(`(^|[\s'"=(:])(~?/[^\s'"/<>]+/|[A-Za-z]:\\)[^\s'")]*`)
)

// withoutPlaces removes addresses, paths and the given host names from free
// text, such as a server's error message.
func withoutPlaces(text string, hosts ...string) string {
	text = paths.ReplaceAllString(places.ReplaceAllString(clip(text), "[address]"), "$1[path]")
	for _, host := range hosts {
		if host != "" && len(text) > 0 {
			text = regexp.MustCompile(`(?i)\b`+regexp.QuoteMeta(strings.ToValidUTF8(host, ""))+`\b`).ReplaceAllString(text, "[address]")
		}
	}
	return clip(text)
}

var (
	absolutePath = regexp.MustCompile(`^([/\\~.$]|[A-Za-z]:[/\\]|\w+://)`)
	hubCache     = regexp.MustCompile(`models--([^/\\]+?)--([^/\\]+)`)
	weightsFile  = regexp.MustCompile(`(?i)(-\d{5}-of-\d{5})?\.gguf$`)
)

// modelName reduces the path of a model to a name. An alias or a repository,
// such as "Qwen/Qwen3-8B", stays as it is.
func modelName(model string) string {
	parts := strings.FieldsFunc(model, func(r rune) bool { return r == '/' || r == '\\' })
	if len(parts) == 0 {
		return ""
	}
	last := parts[len(parts)-1]
	if weightsFile.MatchString(last) {
		return weightsFile.ReplaceAllString(last, "")
	}
	if m := hubCache.FindStringSubmatch(model); m != nil {
		return m[1] + "/" + m[2]
	}
	if len(parts) <= 2 && !absolutePath.MatchString(model) && !strings.Contains(model, `\`) {
		return model
	}
	if n := len(parts); n >= 2 && slices.Contains([]string{"home", "Users", "http:", "https:"}, parts[n-2]) {
		return "" // the last part names a person or a host
	}
	return last
}
