package units

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
)

// Test writes what tells a cell from the others of its key: "tg128", "chat, at most 8 at once".
func Test(t run.Test) string {
	if t.Conditions == (run.Conditions{}) {
		return Join(", ", t.Workload, t.Reply())
	}
	return Join(", ", phrases(t)...)
}

// NamedTest returns a test as the JSON of an answer has it: one that nobody
// named has its text as its workload, which is how a query selects it.
func NamedTest(t run.Test) run.Test {
	t.Workload = cmp.Or(t.Workload, Test(t))
	return t
}

// phrases returns the parts of a test's text, of which most are empty.
func phrases(t run.Test) []string {
	c := t.Conditions
	when := func(set bool, phrase string) string {
		if set {
			return phrase
		}
		return ""
	}
	return []string{
		c.Setup, t.Workload, c.Part, t.Reply(),
		when(c.Prompt+c.Depth > 0, fmt.Sprintf("pp%d @ d%d", c.Prompt, c.Depth)),
		when(c.Arrivals == run.Poisson, "Poisson arrivals"),
		when(c.Arrivals == run.Trace, "replayed trace"),
		when(c.Arrivals == run.SeveralLoads, "several phases at different loads"),
		when(c.Arrivals == run.Ramp, "rate ramping from "+cmp.Or(c.RampFrom.String(), "?")+" to "+cmp.Or(c.RampTo.String(), "?")),
		when(c.Burstiness > 0, "burstiness "+Short(c.Burstiness)),
		when(c.Together > 0, Count(c.Together, "request")+" together"),
		when(c.AtMost > 0, "at most "+Int(c.AtMost)+" at once"),
		when(c.UnknownPrompt, "prompt length not recorded"),
		when(c.UnknownLoad, "load not recorded"+when(c.About > 0, fmt.Sprintf(" (about %d at once)", c.About))),
		when(c.Cache != "", string(c.Cache)+" cache"),
		when(c.MaxOutput > 0, Count(c.MaxOutput, "token")+" out"),
	}
}

// ParseTest takes out of a workload the phrases of [Test], which stored runs
// and people's own tables have there, and sets their fields. The rest is its name.
func ParseTest(t run.Test) run.Test {
	if !strings.Contains(t.Workload, " ") && !strings.HasPrefix(t.Workload, "tg") {
		return t
	}
	all := strings.Split(t.Workload, ", ")
	t.Workload = ""
	names := slices.DeleteFunc(all, func(phrase string) bool {
		if phrase == "1 tokens out" { // As stored runs have it.
			phrase = "1 token out"
		}
		read := withPhrase(t, phrase)
		before, after := phrases(t), phrases(read)
		// It counts only if it is written back the same, and replaces no other phrase.
		if !slices.Contains(after, phrase) || slices.ContainsFunc(before, func(said string) bool { return said != "" && !slices.Contains(after, said) }) {
			return false
		}
		t = read
		return true
	})
	t.Workload = strings.Join(names, ", ")
	return t
}

// withPhrase sets the fields that a phrase seems to speak of.
func withPhrase(t run.Test, phrase string) run.Test {
	var a, b float64
	is := func(start string) bool {
		_, err := fmt.Sscanf(strings.ReplaceAll(phrase, ",", ""), start, []any{&a, &b}[:strings.Count(start, "%")]...)
		return err == nil && 0 <= min(a, b) && max(a, b) < 1e9
	}
	switch c := &t.Conditions; {
	case is("tg%f"):
		t.ReplyLength = int(a)
	case is("pp%f @ d%f"):
		c.Prompt, c.Depth = int(a), int(b)
	case is("Poisson"):
		c.Arrivals = run.Poisson
	case is("replayed"):
		c.Arrivals = run.Trace
	case is("several"):
		c.Arrivals = run.SeveralLoads
	case is("rate ramping from %f to %f"):
		c.Arrivals, c.RampFrom, c.RampTo = run.Ramp, run.Of(a), run.Of(b)
	case is("burstiness %f"):
		c.Burstiness = a
	case is("at most %f"):
		c.AtMost = int(a)
	case is("prompt"):
		c.UnknownPrompt = true
	case is("load not recorded (about %f"), is("load"):
		c.UnknownLoad, c.About = true, int(a)
	case is("warm cache"), is("cold cache"):
		c.Cache = run.Cache(strings.Fields(phrase)[0])
	case is("%f request"):
		c.Together = int(a)
	case is("%f token"):
		c.MaxOutput = int(a)
	}
	return t
}
