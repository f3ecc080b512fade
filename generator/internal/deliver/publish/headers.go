package publish

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// contentTypes is built in because the system's table differs between machines.
var contentTypes = map[string]string{
	".atom":        "application/atom+xml; charset=utf-8",
	".avif":        "image/avif",
	".css":         "text/css; charset=utf-8",
	".csv":         "text/csv; charset=utf-8",
	".gif":         "image/gif",
	".gz":          "application/gzip",
	".htm":         "text/html; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".ico":         "image/vnd.microsoft.icon",
	".jpeg":        "image/jpeg",
	".jpg":         "image/jpeg",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".log":         "text/plain; charset=utf-8",
	".map":         "application/json",
	".md":          "text/markdown; charset=utf-8",
	".mjs":         "text/javascript; charset=utf-8",
	".mp4":         "video/mp4",
	".otf":         "font/otf",
	".pdf":         "application/pdf",
	".png":         "image/png",
	".sh":          "text/plain; charset=utf-8",
	".svg":         "image/svg+xml",
	".toml":        "text/plain; charset=utf-8",
	".ttf":         "font/ttf",
	".txt":         "text/plain; charset=utf-8",
	".wasm":        "application/wasm",
	".webm":        "video/webm",
	".webmanifest": "application/manifest+json",
	".webp":        "image/webp",
	".woff":        "font/woff",
	".woff2":       "font/woff2",
	".xml":         "application/xml; charset=utf-8",
	".yaml":        "text/plain; charset=utf-8",
	".yml":         "text/plain; charset=utf-8",
	".zip":         "application/zip",
}

func contentType(name string) string {
	return cmp.Or(contentTypes[strings.ToLower(path.Ext(name))], "application/octet-stream")
}

func isPage(name string) bool { return strings.HasPrefix(contentType(name), "text/html") }

// hashedAsset leaves out what a site's static/assets/ adds under plain names.
var hashedAsset = regexp.MustCompile(`^assets/.+\.[0-9a-f]{8,}\.\w+$`)

const (
	cacheForEver = "public, max-age=31536000, immutable"
	revalidate   = "public, max-age=0, must-revalidate"
)

func cacheControl(name string) string {
	if hashedAsset.MatchString(name) {
		return cacheForEver
	}
	return revalidate
}
