package reader

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
)

// A Role is what a recorded field says of a measurement.
type Role int

// The roles. Only a setting keeps measurements apart.
const (
	Setting    Role = iota // any field that is not plainly something else
	Incidental             // a time, a counter or a name for one invocation
	Figure                 // something measured
)

// roles knows fields by a word of their names.
var roles = func() map[string]Role {
	all := map[string]Role{}
	for role, words := range map[Role]string{
		Incidental: `date datetime time timestamp ts at started finished start end epoch uptime run rep repeat repetition trial iter iteration round
			attempt index idx seed id uuid pid port path dir file filename output log prompts requests`,
		Figure: `s ms us ns sec secs seconds duration elapsed latency ttft tpot itl tps throughput goodput speed avg mean median std stddev
			p50 p90 p95 p99 peak total completed failed errors successful generated accepted drafts used free usage temp util samples metrics stats`,
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = role
		}
	}
	return all
}()

var measured = regexp.MustCompile(`^(-?\d+[.,]\d+([eE][-+]?\d+)?( |$)|(NaN|-?Infinity)$)`)

// isPlain reports whether a value is a switch or a short whole number, and so no secret.
func isPlain(value string) bool {
	digits := strings.TrimPrefix(value, "-")
	return digits != "" && len(digits) <= 7 && strings.Trim(digits, "0123456789") == "" ||
		slices.ContainsFunc([]string{"true", "false", "on", "off", "yes", "no"}, func(word string) bool { return strings.EqualFold(word, value) })
}

// A Recorded is a field of a record, whether or not a reader knows its meaning.
// Its value may be a secret, so only a digest is kept.
type Recorded struct {
	Name   string
	Role   Role
	Digest uint32
	// Shown is the value, if it is of a kind that may be published.
	Shown string
}

// roleOf judges a field by its name.
func roleOf(name string) Role {
	role := Setting
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		role = max(role, roles[word])
	}
	return role
}

// record describes a field that its name does not give away as a figure.
func record(name, value string, role Role) Recorded {
	plain := isPlain(value)
	if !plain && (strings.Contains(value, "±") || measured.MatchString(value)) {
		return Recorded{Name: name, Role: Figure}
	}
	r := Recorded{Name: name, Role: role, Digest: crc32.ChecksumIEEE([]byte(value))}
	if role == Setting && plain {
		r.Shown = value
	} else if role == Setting {
		digest, known := unmarked.Load(r.Digest)
		if !known {
			digest = crc32.ChecksumIEEE([]byte(pasted.RepeatMark.ReplaceAllString(value, "")))
			unmarked.Store(r.Digest, digest)
		}
		r.Digest = digest.(uint32)
	}
	return r
}

// unmarked maps the digest of a value to its digest without marks of repeats.
// Files share most values, and searching each again took a twentieth of a build.
var unmarked sync.Map

// Recorded returns the plain members of an object, and of the objects in it.
func (f Field) Recorded() []Recorded { return appendMembers(nil, f.Value, "", Setting) }

func appendMembers(all []Recorded, object loosejson.Value, prefix string, outer Role) []Recorded {
	for name, v := range object.Members() {
		switch kind, role := v.Kind(), max(outer, roleOf(name)); {
		case role == Figure || kind == loosejson.Array || kind == loosejson.Null || len(all) >= MaxColumns:
		case kind != loosejson.Object:
			all = append(all, record(pasted.Clip(prefix+name), pasted.Clip(v.Text()), role))
		case prefix == "":
			all = appendMembers(all, v, name+".", role)
		}
	}
	return all
}

// Settings returns the columns that are settings, but for those that say which cell a record is.
// All cells of one setup have the same, so they can share a record.
func (s *Source) Settings(columns []string, value func(column string) string, except ...string) []Recorded {
	var all []Recorded
	for _, name := range columns {
		if name == "" || slices.Contains(except, name) || roleOf(name) != Setting {
			continue
		}
		field := run.Fact{Name: name, Value: value(name)}
		r, known := s.recorded[field]
		if !known {
			r = record(pasted.Clip(name), field.Value, Setting)
			s.recorded[field] = r
		}
		if field.Value != "" && r.Role == Setting {
			all = append(all, r)
		}
	}
	return all
}

// Recorded is [Source.Settings] for a row of a tool's table. Its text may be shown,
// unlike that of other records, where a user's script may have put anything.
func (r Row) Recorded(except ...string) []Recorded {
	all := r.Src.Settings(r.Names, r.respelled, except...)
	for i := range all {
		if value := r.respelled(all[i].Name); !strings.ContainsAny(value, `/\:@=`) {
			all[i].Shown = value
		}
	}
	return all
}

// respelled returns a value in one of the spellings between which spreadsheets move it.
func (r Row) respelled(name string) string {
	value := r.Text(name)
	if on, err := strconv.ParseBool(value); err == nil {
		return strconv.Itoa(lists.OneIf(on))
	}
	if n, err := ParseNumber(value, r.Delimiter); err == nil && n.Known() {
		return n.String()
	}
	return value
}
