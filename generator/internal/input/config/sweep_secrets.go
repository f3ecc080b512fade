package config

import (
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/mask"
)

// maskSweep returns the masked form of each swept value that holds a secret in
// any combination, and those secrets.
func (b *Benchmark) maskSweep(combinations [][]choice) (masked map[choice]string, secrets []mask.Finding) {
	held := map[choice][]mask.Finding{}
	for _, choices := range combinations {
		found := b.secretsWith(choices)
		for i, c := range choices {
			if held[c] == nil {
				held[c] = b.secretsOf(choices, i, found)
				secrets = append(secrets, held[c]...)
			}
		}
	}
	masked = map[choice]string{}
	for c, own := range held {
		if len(own) == 0 {
			continue
		}
		masked[c] = mask.Hidden
		// What stands beside a secret is kept, as the other flags of "--api-key KEY --eager" are.
		if rest := hide(c.value, own); rest != c.value && !slices.ContainsFunc(own, func(f mask.Finding) bool { return !strings.Contains(c.value, f.Text) }) {
			masked[c] = mask.Text(rest)
		}
	}
	return masked, secrets
}

// secretsOf returns the secrets that the value of choices[i] holds or is part
// of, given those that were found with all the choices.
func (b *Benchmark) secretsOf(choices []choice, i int, found []mask.Finding) []mask.Finding {
	c := choices[i]
	if c.value == "" {
		return nil
	}
	_, own := mask.Masker{}.Knowing(found).Value(c.name, c.value)
	if len(found) > 0 {
		// A swept 1 is no part of the key "abc123", which is there without it too.
		without := slices.Clone(choices)
		without[i].value = mask.Hidden
		others := b.secretsWith(without)
		for _, f := range found {
			overlaps := strings.Contains(f.Text, c.value) || strings.Contains(c.value, f.Text)
			if overlaps && !slices.Contains(others, f) {
				own = append(own, f)
			}
		}
	}
	return onlySecrets(own)
}

// secretsWith returns the secrets that the server is started and reached with.
func (b *Benchmark) secretsWith(choices []choice) []mask.Finding {
	command := fill(b.Launch, choices)
	_, found := mask.Masker{}.Text(command + "\n" + fill(b.URL, choices))
	return onlySecrets(append(found, launch.Parse(command).Private...))
}

// onlySecrets drops hosts and users.
func onlySecrets(found []mask.Finding) []mask.Finding {
	return slices.DeleteFunc(found, func(f mask.Finding) bool { return f.With != mask.Hidden || f.Text == "" })
}

// ordinal tells apart the values that are alike once masked: it returns "-1"
// for the first listed, and "" for a value without a secret. A hash would let
// anyone test a guess at the secret.
func (b *Benchmark) ordinal(c choice, masked map[choice]string) string {
	if masked[c] == "" {
		return ""
	}
	values, n := b.Sweep[c.name], 1
	for _, earlier := range values[:slices.Index(values, c.value)] {
		if other := masked[choice{c.name, earlier}]; other != "" && slug.Of(lastName(other)) == slug.Of(lastName(masked[c])) {
			n++
		}
	}
	return "-" + strconv.Itoa(n)
}

// HideSecrets takes the secrets of its sweep out of a text about one of
// [Benchmark.Runs], where nothing else may mark them as secret.
func (b *Benchmark) HideSecrets(text string) string { return hide(text, b.secrets) }

// SweepsSecrets reports whether one of [Benchmark.Runs] is of a sweep that has secret values.
func (b *Benchmark) SweepsSecrets() bool { return len(b.secrets) > 0 }

func hide(text string, secrets []mask.Finding) string {
	text, _ = mask.Masker{}.Knowing(secrets).Repeated(text)
	text, _ = mask.Masker{}.Known(text, secrets) // Those that are too short to know inside a word.
	return text
}
