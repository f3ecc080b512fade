package measure

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(n int) string {
		text := make([]byte, n)
		for i := range text {
			text[i] = 'a' + byte(random.IntN(26))
		}
		return string(text)
	}
	refrain := noise(100)
	var song strings.Builder
	for range 100 {
		song.WriteString(noise(50) + refrain)
	}
	tests := []struct {
		name, text string
		want       bool
	}{
		{"varied", noise(40_000), false},
		{"one letter", strings.Repeat("a", 4096), true},
		{"too short", noise(5000) + strings.Repeat("ab", 2000), false},
		{"at the end", noise(5000) + strings.Repeat(noise(37), 120), true},
		{"in the middle", noise(5000) + strings.Repeat(noise(37), 150) + noise(5000), true},
		{"four long cycles", strings.Repeat(noise(3000), 4), true},
		{"three long cycles", noise(4000) + strings.Repeat(noise(3000), 3), false},
		{"a cycle with a refrain", strings.Repeat(noise(500)+refrain+noise(400)+refrain, 5), true},
		{"a refrain alone", song.String(), false},
		{"blank", strings.Repeat(" \n", 5000), false},
	}
	for _, tt := range tests {
		if got := loops([]byte(tt.text)); got != tt.want {
			t.Errorf("%s: got %t", tt.name, got)
		}
	}
}
