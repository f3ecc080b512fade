package pasted

import (
	"strings"
	"testing"
)

func TestClipKeepsWholeWords(t *testing.T) {
	for long, want := range map[string]string{"key " + strings.Repeat("x", MaxText): "key …", " 模型\x00\t\xff ": "模型 \ufffd"} {
		if got := Clip(long); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
