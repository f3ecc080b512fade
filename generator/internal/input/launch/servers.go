package launch

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/engines"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// questions make a program answer and exit.
var questions = []string{"--help", "--version", "--list-devices"}

// pickServer prefers a known engine, then a call that names a model, then the one with the most flags.
func pickServer(calls []invocation) (best invocation, found bool) {
	most := 0
	for _, call := range calls {
		e, args := call.engine()
		score := lists.Count(args, mask.IsFlag)
		switch {
		case slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(questions, arg) }), e.Name != "" && call.evidence() == sentence:
			continue
		case e.Name != "" && generatesText(args):
			score += 1 << 21
		case e.Name != "":
			score += 1 << 20
		case len(call.args) > 0 && isChore(call.args):
			continue
		case call.image != "":
			score++
		}
		if e.Name != "" && len(calls) > 1 && call.command().Model != "" {
			score += 1 << 19
		}
		if e.Name != "" {
			score += int(call.evidence()) << 16
		}
		if score > most {
			best, most = call, score
		}
	}
	return best, most > 0
}

// An evidence is how sure it is that a call which names an engine starts it, as a message or a note does not.
type evidence int

const (
	sentence evidence = iota // plain words follow the engine's name
	named                    // it follows a word that is not known
	flagged                  // as named, with flags
	started
)

var plainWord = regexp.MustCompile(`^\pL+[.,:]?$`)

func (call invocation) evidence() evidence {
	e, args := call.engine()
	switch {
	case len(args) > 1 && plainWord.MatchString(args[0]) && plainWord.MatchString(args[1]):
		return sentence
	case call.image != "" || len(args) == len(call.args) || e.StartsWith(call.args[0]) || engines.IsOpen(call.args[0]),
		slices.Contains(runners, engines.Program(call.args[0])), isPython(call.args[0]):
		return started
	case slices.ContainsFunc(args, mask.IsFlag):
		return flagged
	}
	return named
}

// generatesText tells a server that a benchmark could measure from one of embeddings.
func generatesText(args []string) bool {
	return !slices.ContainsFunc(args, func(arg string) bool {
		_, value, _ := strings.Cut(arg, "=")
		return slices.Contains(poolingWords, arg) || slices.Contains(poolingWords, value)
	})
}

var poolingWords = []string{"embed", "pooling", "--embedding", "--embeddings", "--is-embedding", "--reranking"}

// servers returns the chosen call, and the others that start the same engine.
func servers(chosen invocation, calls []invocation) []invocation {
	all := []invocation{chosen}
	e, _ := chosen.engine()
	if len(calls) == 1 || e.Name == "" {
		return all
	}
	for _, call := range calls {
		other, args := call.engine()
		isChosen := slices.Equal(call.args, chosen.args) && maps.Equal(call.env, chosen.env)
		if !isChosen && other == e && call.program(e) == chosen.program(e) && call.evidence() >= chosen.evidence() && generatesText(args) && call.command().Model != "" {
			all = append(all, call)
		}
	}
	return all
}

// program tells llama.cpp's server from its other programs.
func (call invocation) program(e *engines.Engine) string {
	if i := slices.IndexFunc(call.args, e.StartsWith); i >= 0 && e == engines.LlamaCPP {
		if name := engines.Program(call.args[i]); name != "llama" || i+1 == len(call.args) {
			return name
		}
		return "llama-" + cmp.Or(map[string]string{"serve": "server"}[call.args[i+1]], call.args[i+1])
	}
	return ""
}

// either joins the values of a setting on which the servers of one launch differ.
const either = " or "

// agreed returns what holds whichever of several servers was measured.
func agreed(commands []Command) Command {
	c := commands[0]
	var settings []run.Setting
	for _, other := range commands[1:] {
		for field, value := range map[*string]string{&c.Version: other.Version, &c.Image: other.Image, &c.Model: other.Model, &c.Revision: other.Revision, &c.Quantization: other.Quantization} {
			if *field != value {
				*field, c.Several = "", true
			}
		}
		c.Files = append(c.Files, other.Files...)
		c.SecretVariables = append(c.SecretVariables, other.SecretVariables...)
		settings = append(settings, other.Settings...)
	}
	c.Settings = Merge(settings, c.Settings)
	for i := range c.Settings {
		s := &c.Settings[i]
		values := lists.Mapped(commands, func(c Command) string { return valueOf(c.Settings, s.Name, "unset") })
		values = slices.Compact(slices.Sorted(slices.Values(values)))
		s.Value, c.Several = strings.Join(values, either), c.Several || len(values) > 1 && !s.Incidental
		s.Open = s.Open || len(values) > 1
	}
	return c
}
