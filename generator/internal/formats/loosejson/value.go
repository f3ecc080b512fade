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
	doc        *document
	start, end int
	members    []member // of an object, each followed by those nested in it
}

type document struct {
	text      []byte
	arrayEnds map[int]int // by start
}

// A member holds offsets into the text, which must be under 2 GiB.
type member struct {
	key, keyEnd, start, end int32
	depth                   int32
	nested                  int32 // how many of the following members are inside this one
}

// Exists reports whether the value is in the text, if only as null.
func (v Value) Exists() bool { return v.doc != nil }

// Span returns the offsets of the value's first byte and of the byte after it.
func (v Value) Span() (start, end int) { return v.start, v.end }

// Raw returns the value as it is written. The bytes are not a copy.
func (v Value) Raw() []byte {
	if v.doc == nil {
		return nil
	}
	return v.doc.text[v.start:v.end]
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
		name, rest, more := strings.Cut(path, ".")
		if v = v.Member(name); !more {
			return v
		}
		path = rest
	}
}

// Member is like [Value.Get] for one name, which may have dots in it.
func (v Value) Member(name string) Value {
	for i := len(v.members) - 1; i >= 0; i-- { //nolint:modernize // slices.Backward would copy each member, in the hottest loop
		m := &v.members[i]
		if int(m.keyEnd-m.key) == len(name)+2 && m.depth == v.members[0].depth && string(v.doc.text[m.key+1:m.keyEnd-1]) == name {
			return v.child(i)
		}
	}
	return Value{}
}

func (v Value) child(i int) Value {
	m := v.members[i]
	return Value{doc: v.doc, start: int(m.start), end: int(m.end), members: v.members[i+1:][:m.nested]}
}

// Members walks the members of an object in the order of the text.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := 0; i < len(v.members); i += 1 + int(v.members[i].nested) {
			if !yield(unquote(v.doc.text[v.members[i].key:v.members[i].keyEnd]), v.child(i)) {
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
		p := parser{doc: v.doc, text: v.doc.text}
		for i := p.space(v.start + 1); i < v.end-1; {
			item := p.index(i)
			if !yield(item, p.err) || p.err != nil {
				return
			}
			i = p.space(p.space(item.end) + 1)
		}
	}
}

// Text returns a string's content, or a number or boolean as it is written.
// For anything else it returns "".
func (v Value) Text() string {
	switch v.Kind() {
	case String:
		return unquote(v.Raw())
	case Number, Bool:
		return string(v.Raw())
	default:
		return ""
	}
}

// Float returns a number, also one in quotes, and whether the value is one.
// A number that is too large is infinite.
func (v Value) Float() (float64, bool) {
	raw := v.Raw()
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
