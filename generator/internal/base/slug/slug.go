package slug

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// maxID is the most bytes in an id, which leaves room in the 260 of a path on Windows.
const maxID = 120

// reservedName matches what Windows keeps for devices, with any extension.
var reservedName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// Of turns a path or a name into an id: one path segment of lower-case
// letters, digits and hyphens that is safe in a URL and on every file system.
// Letters of every script stay, and so does a point between digits.
func Of(text string) string {
	slug := Words(text)
	if len(slug) > maxID {
		slug = shorten(slug)
	}
	if len(slug) >= 3 && (len(slug) <= 4 || slug[4] == '.') && reservedName.MatchString(slug) {
		return "run-" + slug
	}
	return slug
}

// shorten keeps whole words from both ends of a slug, and a hash stands for the rest.
func shorten(slug string) string {
	head, tail := slug[:45], slug[len(slug)-65:]
	if i := strings.LastIndexByte(head, '-'); i > 0 {
		head = head[:i]
	}
	if i := strings.IndexByte(tail, '-'); i >= 0 {
		tail = tail[i:]
	}
	return Words(head + "-" + tail + "-" + Hash(slug))
}

// Words is [Of] for a part of an id: it neither shortens nor avoids a reserved name.
func Words(text string) string {
	runes := []rune(norm.NFC.String(strings.ToLower(norm.NFKC.String(text))))
	var b strings.Builder
	gap := false
	for i, r := range runes {
		switch {
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r) && !gap && b.Len() > 0:
			if gap && b.Len() > 0 {
				b.WriteByte('-')
			}
			// Through upper case, as file systems that ignore case compare.
			b.WriteRune(unicode.ToLower(unicode.ToUpper(r)))
			gap = false
		case r == '.' && i > 0 && i+1 < len(runes) && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1]):
			b.WriteByte('.')
		default:
			gap = true
		}
	}
	return b.String()
}

var plainID = regexp.MustCompile(`^[A-Za-z0-9]+([._-]+[A-Za-z0-9]+)*$`)

// Chosen returns an id that someone chose: as it is if it is safe, else its slug.
func Chosen(id string) string {
	if len(id) <= maxID && plainID.MatchString(id) && !reservedName.MatchString(id) && !strings.HasSuffix(strings.ToLower(id), ".html") {
		return id
	}
	return Of(id)
}

// Hash returns six hexadecimal digits that stand for a text in an id.
func Hash(text string) string { return fmt.Sprintf("%06x", xxhash.Sum64String(text)>>40) }
