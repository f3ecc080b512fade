package slug

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestOf(t *testing.T) {
	for text, want := range map[string]string{
		"Qwen3.5 27B/RTX_4090 (new)": "qwen3.5-27b-rtx-4090-new",
		"../../etc":                  "etc",
		"Ме\u0438\u0306н/測定 １":       "мейн-測定-1",
		"हिन्दी":                     "हिन्दी",
		"CON":                        "run-con",
		"com1.5":                     "run-com1.5",
		"console":                    "console",
		"<?>":                        "",
	} {
		if got := Of(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestIDsAreSafeEverywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.String().Draw(t, "text"), rapid.IntRange(1, 30).Draw(t, "times"))
		id := Chosen(text)
		if len(id) > maxID || !utf8.ValidString(id) || strings.ContainsAny(id, "/\\:*?\"<>|#%& \x00") || strings.Trim(id, ".-") != id || reservedName.MatchString(id) {
			t.Fatalf("%q gives %q", text, id)
		}
	})
}

func TestLongPathsKeepTheirEndsAndStayApart(t *testing.T) {
	long := strings.Repeat("folder/", 20)
	a, b := Of("top/"+long+"a/"+long+"end"), Of("top/"+long+"b/"+long+"end")
	if a == b || !strings.HasPrefix(a, "top-") || !strings.Contains(a, "-end-") {
		t.Errorf("got %s and %s", a, b)
	}
}
