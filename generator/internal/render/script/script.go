package script

import (
	"bytes"
	"encoding/binary"

	"github.com/goccy/go-json"
)

// WriteData writes a value as the script that site.js's loadData(name) loads.
func WriteData(buf *bytes.Buffer, name string, value any) error {
	return WriteCall(buf, "siteData.set(...", []any{name, value})
}

// Distinct returns each of lists once, and the place among those of every list.
func Distinct[T int | int32](lists [][]T) (sets [][]T, places []int) {
	seen := map[string]int{}
	var key []byte
	for _, list := range lists {
		key = key[:0]
		for _, n := range list {
			key = binary.AppendUvarint(key, uint64(n))
		}
		place, ok := seen[string(key)]
		if !ok {
			place, seen[string(key)], sets = len(sets), len(sets), append(sets, append([]T{}, list...))
		}
		places = append(places, place)
	}
	return sets, places
}

// WriteCall writes a script that hands a value to a function of the page.
func WriteCall(buf *bytes.Buffer, opening string, value any) error {
	buf.WriteString(opening)
	err := json.NewEncoder(buf).Encode(value)
	buf.WriteString(")")
	return err
}
