package loosejson

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"
)

// Limits on one parsed object.
const (
	MaxDepth   = 64      // objects and arrays inside one another
	MaxMembers = 200_000 // members outside arrays, or of one item of an array
)

// A SyntaxError says where and why text is not JSON.
type SyntaxError struct {
	Offset int
	What   string
	// Cut is set when the text ended early, and Limit when it passed a limit.
	Cut, Limit bool
}

func (e *SyntaxError) Error() string { return e.What }

// Parse reads the value that starts at text[offset] and ignores what follows.
// The Value refers to text, but the strings that it returns are copies.
func Parse(text []byte, offset int) (Value, *SyntaxError) {
	doc := documents.Get().(*document)
	*doc = document{text: text, members: doc.members[:0], tags: doc.tags[:0]}
	p := newParser(doc)
	defer p.close()
	v := p.index(offset)
	return v, p.err
}

// A parser's methods take an offset and return the offset after what they
// read. After an error they return the end of the text, which ends every loop.
type parser struct {
	doc  *document
	text []byte
	err  *SyntaxError

	// open holds the members of the objects and arrays that have not ended yet,
	// and closed says where those of the last one to end are in the document.
	open   []member
	closed span
	// unindexed counts the arrays round the present place whose items are only checked.
	depth, unindexed int
}

var (
	parsers   = sync.Pool{New: func() any { return new(parser) }}
	documents = sync.Pool{New: func() any { return new(document) }}
)

func newParser(doc *document) *parser {
	p := parsers.Get().(*parser)
	*p = parser{doc: doc, text: doc.text, open: p.open[:0]}
	return p
}

func (p *parser) close() {
	p.doc, p.text = nil, nil
	parsers.Put(p)
}

const (
	// shortText is the size up to which a text's lists of objects are indexed as
	// it is parsed. So short a text cannot pass the limit on members.
	shortText = 2 * MaxMembers
	// longArray is the size from which the end of a nested array is remembered,
	// so that walking the outer array need not scan it again.
	longArray = 512
)

func (p *parser) index(start int) Value {
	p.closed = span{}
	end := p.value(start)
	if p.err != nil {
		return Value{}
	}
	return Value{p.doc, span{int32(start), int32(end)}, p.closed}
}

// add reads a value, which it notes as a member of what is open.
func (p *parser) add(key, keyEnd, start int) int {
	if p.unindexed > 0 {
		return p.space(p.value(start))
	}
	if len(p.open)+len(p.doc.members) >= MaxMembers {
		return p.fail(&SyntaxError{Offset: key, What: fmt.Sprintf("an object has more than %d fields", MaxMembers), Limit: true})
	}
	p.closed = span{}
	end := p.value(start)
	p.open = append(p.open, member{span{int32(key), int32(keyEnd)}, span{int32(start), int32(end)}, p.closed})
	return p.space(end)
}

// keep moves the open members from first on to the document.
func (p *parser) keep(first int) {
	doc, members := p.doc, p.open[first:]
	p.closed = span{int32(len(doc.members)), int32(len(doc.members) + len(members))}
	doc.members, doc.tags = append(doc.members, members...), slices.Grow(doc.tags, len(members))
	for i := range members {
		doc.tags = append(doc.tags, tagOf(p.text[members[i].name.start:members[i].name.end]))
	}
	p.open = p.open[:first]
}

func (p *parser) value(i int) int {
	switch c := p.at(i); {
	case isDigit(c):
		return p.number(i)
	case c == '"':
		return p.quoted(i)
	case c == '{':
		return p.object(i)
	case c == '[':
		return p.array(i)
	case c == '-' && isDigit(p.at(i+1)):
		return p.number(i + 1)
	}
	return p.word(i)
}

func (p *parser) object(i int) int {
	if p.depth++; p.depth > MaxDepth {
		return p.tooDeep(i)
	}
	first := len(p.open)
	if i = p.space(i + 1); p.at(i) != '}' {
		for i = p.member(i); p.at(i) == ','; {
			i = p.member(p.space(i + 1))
		}
	}
	if p.at(i) != '}' {
		return p.expected(i, `"," or "}"`)
	}
	p.depth--
	p.keep(first)
	return i + 1
}

func (p *parser) member(key int) int {
	if p.at(key) != '"' {
		return p.expected(key, "a name in double quotes")
	}
	keyEnd := p.quoted(key)
	colon := p.space(keyEnd)
	if p.at(colon) != ':' {
		return p.expected(colon, `":"`)
	}
	start := colon + 1
	if p.at(start) == ' ' {
		start++
	}
	return p.add(key+1, keyEnd-1, p.space(start))
}

func (p *parser) array(start int) int {
	if p.unindexed == 0 {
		if end, ok := p.doc.arrayEnds[start]; ok {
			return end
		}
	}
	if p.depth++; p.depth > MaxDepth {
		return p.tooDeep(start)
	}
	first, outer, i := len(p.open), p.unindexed, p.space(start+1)
	if outer > 0 || p.at(i) != '{' || len(p.text) > shortText {
		p.unindexed++
	}
	if p.at(i) != ']' {
		for i = p.add(i, i, i); p.at(i) == ','; {
			i = p.space(i + 1)
			i = p.add(i, i, i)
		}
	}
	if p.at(i) != ']' {
		return p.expected(i, `"," or "]"`)
	}
	p.depth, p.unindexed = p.depth-1, outer
	if outer == 1 && i-start > longArray {
		if p.doc.arrayEnds == nil {
			p.doc.arrayEnds = map[int]int{}
		}
		p.doc.arrayEnds[start] = i + 1
	}
	p.keep(first)
	return i + 1
}

func (p *parser) quoted(i int) int {
	for {
		switch i = skipPlain(p.text, i+1); p.at(i) {
		case '"':
			return i + 1
		case '\\':
			i = p.escape(i + 1)
		default:
			return p.expected(i, "a closing quote")
		}
	}
}

// escape checks what follows a backslash and returns the offset of its last byte.
func (p *parser) escape(i int) int {
	switch p.at(i) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return i
	case 'u':
		for range 4 {
			if i++; !isDigit(p.at(i)) && (p.at(i)|0x20 < 'a' || p.at(i)|0x20 > 'f') {
				return p.expected(i, "a hexadecimal digit")
			}
		}
		return i
	}
	return p.expected(i, `an escape such as \\ or \n`)
}

// words are the bare values; one comes before any that it begins with.
var words = bytes.Fields([]byte("true false null Infinity -Infinity NaN inf -inf nan -nan(ind) -nan"))

func (p *parser) word(start int) int {
	rest := p.text[start:]
	for _, word := range words {
		if bytes.HasPrefix(rest, word) {
			return start + len(word)
		}
	}
	for _, word := range words {
		if bytes.HasPrefix(word, rest) {
			return p.expected(len(p.text), "a value")
		}
	}
	return p.expected(start, "a value")
}

// number takes the offset of the first digit.
func (p *parser) number(i int) int {
	if i++; isDigit(p.at(i)) {
		i = skipDigits(p.text, i)
	}
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 != 'e' {
		return i
	}
	if i++; p.at(i) == '+' || p.at(i) == '-' {
		i++
	}
	return p.digits(i)
}

func (p *parser) digits(start int) int {
	end := skipDigits(p.text, start)
	if end == start {
		return p.expected(end, "a digit")
	}
	return end
}

func (p *parser) space(i int) int {
	if i < len(p.text) && p.text[i] > ' ' {
		return i
	}
	return skipSpace(p.text, i)
}

// at returns the byte at i, or 0 past the end.
func (p *parser) at(i int) byte {
	if uint(i) < uint(len(p.text)) {
		return p.text[i]
	}
	return 0
}

func (p *parser) expected(i int, what string) int {
	if p.err != nil {
		return len(p.text)
	}
	if i >= len(p.text) || len(bytes.TrimLeft(p.text[i:], " \t\r\n\x00")) == 0 {
		return p.fail(&SyntaxError{Offset: min(i, len(p.text)), What: "the JSON ends before it is complete", Cut: true})
	}
	found, _ := utf8.DecodeRune(p.text[i:])
	return p.fail(&SyntaxError{Offset: i, What: fmt.Sprintf("invalid JSON: expected %s, found %q", what, string(found))})
}

func (p *parser) tooDeep(i int) int {
	return p.fail(&SyntaxError{Offset: i, What: fmt.Sprintf("the JSON is nested more than %d deep", MaxDepth), Limit: true})
}

func (p *parser) fail(err *SyntaxError) int {
	if p.err == nil {
		p.err = err
	}
	return len(p.text)
}
