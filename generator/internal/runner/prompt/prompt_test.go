package prompt

import (
	"context"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"benchsite/generator/internal/runner/chat"
)

func TestFitMeetsAnyTokenizer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		template, longest := rapid.IntRange(0, 300).Draw(t, "template"), rapid.IntRange(1, 12).Draw(t, "longest token")
		tokens, cheap := rapid.IntRange(512, 20_000).Draw(t, "tokens"), rapid.Bool().Draw(t, "cheap")
		count := func(_ context.Context, messages []chat.Message) (int, error) {
			n := template
			for word := range strings.FieldsSeq(messages[0].Content) {
				n += (len(word) + longest - 1) / longest
			}
			return n, nil
		}
		prompts, err := NewFitter(count, cheap).Fit(t.Context(), Generated[rapid.SampledFrom(slices.Sorted(maps.Keys(Generated))).Draw(t, "kind")], tokens)
		if err != nil {
			t.Fatal(err)
		}
		p := prompts[0]
		actual, _ := count(t.Context(), p.Fresh())
		if p.Tokens != actual || distance(actual, tokens) > max(8, tokens/200) {
			t.Errorf("got %d tokens, said to be %d", actual, p.Tokens)
		}
	})
}

func TestProseIsVaried(t *testing.T) {
	all := strings.Split(prose.text(600_000), ".")
	distinct := map[string]bool{}
	for _, sentence := range all {
		distinct[strings.TrimSpace(sentence)] = true
	}
	if len(distinct) < len(all)*95/100 {
		t.Errorf("%d of %d sentences are distinct", len(distinct), len(all))
	}
}

// Saved runs were measured with this text, and new ones must compare with them.
func TestProseNeverChanges(t *testing.T) {
	if sum := crc32.ChecksumIEEE([]byte(prose.text(100_000))); sum != 1183130525 {
		t.Errorf("the checksum of the prose is %d", sum)
	}
}
