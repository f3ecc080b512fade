package loosejson

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Value {
	t.Helper()
	v, err := Parse([]byte(text), 0)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestGet(t *testing.T) {
	v := mustParse(t, `{"a": {"b": "caf\u00e9", "c": 0.30}, "b": true, "d": 1, "d": 2, "e.f": 3, "g": [{"h": 4}]} and more`)
	for path, want := range map[string]string{"a.b": "café", "a.c": "0.30", "b": "true", "d": "2", "c": "", "e.f": "", "g.h": "", "b.b": ""} {
		if got := v.Get(path).Text(); got != want {
			t.Errorf("Get(%q) = %q, want %q", path, got, want)
		}
	}
	if got := v.Member("e.f").Text(); got != "3" {
		t.Errorf(`Member("e.f") = %q`, got)
	}
}

func TestFloat(t *testing.T) {
	for text, want := range map[string]float64{
		"-1.5e2": -150, `"1000"`: 1000, `"inf"`: math.Inf(1), "Infinity": math.Inf(1), "-inf": math.Inf(-1), "1e999": math.Inf(1),
		"NaN": math.NaN(), "-nan": math.NaN(), "-nan(ind)": math.NaN(),
	} {
		if got, ok := mustParse(t, text).Float(); !ok || got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("Float of %s = %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{`""`, `"0x10"`, `"fast"`, "true", "null", "[1]"} {
		if got, ok := mustParse(t, text).Float(); ok {
			t.Errorf("Float of %s = %v", text, got)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, tt := range []struct {
		text   string
		offset int
		cut    bool
	}{
		{`{"a": 1,}`, 8, false},
		{`{"a" 1}`, 5, false},
		{`[1 2]`, 3, false},
		{`[1.e3]`, 3, false},
		{`["\q"]`, 3, false},
		{`["\u12g4"]`, 6, false},
		{"[\"a long enough\nline\"]", 15, false},
		{`[None]`, 1, false},
		{`[Infin`, 6, true},
		{`{"a": "b\`, 9, true},
		{"{\"a\": [1, \n", 11, true},
	} {
		if _, err := Parse([]byte(tt.text), 0); err == nil || err.Offset != tt.offset || err.Cut != tt.cut {
			t.Errorf("Parse(%q): %#v, want offset %d and cut %v", tt.text, err, tt.offset, tt.cut)
		}
	}
}

// tree walks a value into what encoding/json makes of it.
func tree(v Value) any {
	switch v.Kind() {
	case Object:
		members := map[string]any{}
		for name, member := range v.Members() {
			members[name] = tree(member)
		}
		return members
	case Array:
		items := []any{}
		for item := range v.Items() {
			items = append(items, tree(item))
		}
		return items
	case String:
		return v.Text()
	case Number:
		return json.Number(v.Text())
	case Bool:
		return v.Text() == "true"
	default:
		return nil
	}
}

// FuzzParse holds Parse to encoding/json: it accepts all that is JSON, with the
// same values, and beyond that only bare words and leading zeros.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"a": [1, -2.5e+3, {"b\n": [null, true]}], "c": {"d": "é\ud83d\ude00 and some length", "e": {}}, "f": []}`))
	f.Add([]byte(`[{"a": [` + strings.Repeat("1, ", longArray) + `2], "b": -nan}, [ ] ]`))
	f.Add([]byte(`[{"a": [` + strings.Repeat("1, ", longArray) + `2], "b": 3}]`))
	f.Fuzz(func(t *testing.T, text []byte) {
		text = bytes.TrimLeft(text, " \t\r\n")
		v, err := Parse(text, 0)
		if err != nil {
			if json.Valid(text) && !err.Limit || err.Offset > len(text) {
				t.Fatalf("%v at %d", err, err.Offset)
			}
			return
		}
		got := tree(v)
		if long, _ := Parse(append(bytes.Clone(v.Raw()), bytes.Repeat([]byte(" "), shortText)...), 0); !reflect.DeepEqual(tree(long), got) {
			t.Fatalf("in a long text it is %v, not %v", tree(long), got)
		}
		if !json.Valid(v.Raw()) {
			if !bytes.ContainsAny(v.Raw(), "0nN") {
				t.Fatal("invalid JSON was accepted")
			}
			return
		}
		var want any
		decoder := json.NewDecoder(bytes.NewReader(v.Raw()))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v (%v)", got, want, err)
		}
	})
}
