package loosejson

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Kind is the JSON type of a value.
type Kind int

// The kinds. An absent value is Null, and Infinity and NaN are Numbers.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// A Value is a part of a parsed text. The zero Value is absent, and so is
// anything that is looked up in it.
type Value struct {
	doc     *document
	text    span
	members span // in the document; none for an array that is not indexed
}

// A span holds offsets, so a text must be under 2 GiB.
type span struct{ start, end int32 }

type document struct {
	text []byte
	// members has those of each object or array side by side, and tags the [tagOf] each one's name.
	members   []member
	tags      []byte
	arrayEnds map[int]int // by start
}

// A member is one of an object or, without a name, an item of an array.
type member struct{ name, text, members span }

// tagOf is a hash of one byte, so that finding a name is a search for a byte.
func tagOf[T string | []byte](name T) byte {
	if len(name) == 0 {
		return 0
	}
	return byte(len(name)) + 7*name[0] + 31*name[len(name)/2] + 101*name[len(name)-1]
}

// Release lets a later [Parse] use the memory of a value that one returned.
// Neither it nor any part of it may be used again.
func (v Value) Release() {
	v.doc.text, v.doc.arrayEnds = nil, nil
	documents.Put(v.doc)
}

// Exists reports whether the value is in the text, if only as null.
func (v Value) Exists() bool { return v.doc != nil }

// Span returns the offsets of the value's first byte and of the byte after it.
func (v Value) Span() (start, end int) { return int(v.text.start), int(v.text.end) }

// Raw returns the value as it is written. The bytes are not a copy.
func (v Value) Raw() []byte {
	if v.doc == nil {
		return nil
	}
	return v.doc.text[v.text.start:v.text.end]
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	raw := v.Raw()
	switch {
	case raw == nil || string(raw) == "null":
		return Null
	case raw[0] == 't' || raw[0] == 'f':
		return Bool
	case raw[0] == '"':
		return String
	case raw[0] == '[':
		return Array
	case raw[0] == '{':
		return Object
	}
	return Number
}

// Get follows a path of member names, joined by dots, through nested objects.
// Of members with one name, the last counts.
func (v Value) Get(path string) Value {
	for {
		dot := strings.IndexByte(path, '.') //nolint:modernize // strings.Cut costs a third of the whole look-up
		if dot < 0 {
			return v.Member(path)
		}
		v, path = v.Member(path[:dot]), path[dot+1:]
	}
}

// Member is like [Value.Get] for one name, which may have dots in it.
func (v Value) Member(name string) (found Value) {
	if v.doc == nil || v.Raw()[0] != '{' {
		return Value{}
	}
	tags, tag := v.doc.tags[:v.members.end], tagOf(name)
	for i := int(v.members.start); ; i++ {
		next := bytes.IndexByte(tags[i:], tag)
		if next < 0 {
			return found
		}
		i += next
		if m := &v.doc.members[i]; string(v.doc.text[m.name.start:m.name.end]) == name {
			found = Value{v.doc, m.text, m.members}
		}
	}
}

// Members walks the members of an object in the order of the text.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for _, m := range v.doc.members[v.members.start:v.members.end] {
			if !yield(unquote(v.doc.text[m.name.start-1:m.name.end+1]), Value{v.doc, m.text, m.members}) {
				return
			}
		}
	}
}

// Items walks the items of an array. An item with more than [MaxMembers]
// members ends the walk with an error.
func (v Value) Items() iter.Seq2[Value, *SyntaxError] {
	return func(yield func(Value, *SyntaxError) bool) {
		if v.Kind() != Array {
			return
		}
		if v.members.start == v.members.end {
			v.parseItems(yield)
		}
		for _, m := range v.doc.members[v.members.start:v.members.end] {
			if !yield(Value{v.doc, m.text, m.members}, nil) {
				return
			}
		}
	}
}

// parseItems gives each item an index of its own, which is freed with the item.
func (v Value) parseItems(yield func(Value, *SyntaxError) bool) {
	p, room := newParser(v.doc), 0
	defer p.close()
	start, end := v.Span()
	for i := p.space(start + 1); i < end-1; {
		if c := p.at(i); c == '{' || c == '[' { // Items are alike, so each gets the room that the last one needed.
			p.doc = &document{text: p.text, members: make([]member, 0, room), tags: make([]byte, 0, room), arrayEnds: v.doc.arrayEnds}
		}
		item := p.index(i)
		if !yield(item, p.err) || p.err != nil {
			return
		}
		i, room = p.space(p.space(int(item.text.end))+1), len(p.doc.members)
	}
}

// Len counts the items of an array.
func (v Value) Len() (n int) {
	for range v.Items() {
		n++
	}
	return n
}

// Text returns a string's content, or a number or boolean as it is written.
// For anything else it returns "".
func (v Value) Text() string {
	switch v.Kind() {
	case String:
		return unquote(v.Raw())
	case Bool:
		return strconv.FormatBool(v.Raw()[0] == 't')
	case Number:
		return string(v.Raw())
	default:
		return ""
	}
}

// Float returns a number, also one in quotes, and whether the value is one.
// A number that is too large is infinite.
func (v Value) Float() (float64, bool) { return parseFloat(v.Raw()) }

func parseFloat(raw []byte) (float64, bool) {
	if len(raw) > 0 && isDigit(raw[0]) { // The parser has checked it.
		f, _ := strconv.ParseFloat(string(raw), 64)
		return f, true
	}
	raw = bytes.Trim(raw, `"`)
	if bytes.HasPrefix(raw, []byte("-nan")) {
		raw = raw[1:4]
	}
	if len(raw) == 0 || bytes.ContainsAny(raw, "xX_") {
		return 0, false
	}
	f, err := strconv.ParseFloat(string(raw), 64)
	return f, err == nil || f != 0
}

func unquote(quoted []byte) string {
	if bytes.IndexByte(quoted, '\\') < 0 && utf8.Valid(quoted) {
		return string(quoted[1 : len(quoted)-1])
	}
	var s string
	_ = json.Unmarshal(quoted, &s) // the parser has checked it
	return s
}
