package local

import (
	"bytes"
	"cmp"
	"regexp"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Ollama reads the timings that end a reply of Ollama's API, and those that
// "ollama run --verbose" prints.
var Ollama = reader.Reader{
	Name:        "Ollama timings",
	KnowsObject: func(doc reader.Field) bool { return doc.Has("eval_count", "eval_duration") },
	ReadObject:  readOllamaReply,
	Cues:        []string{"eval rate:"},
	ReadText:    readOllamaText,
}

func ollamaRequest(model string, start int) reader.Request {
	r := run.Run{Tool: run.Tool{Name: "Ollama timings"}, Model: run.Model{Served: text.Model(model)}, Engine: run.Engine{Name: "ollama"}}
	r.Engine.Quantization = llamacpp.QuantizationOf(model, "")
	return reader.Request{Facts: &r, Start: start, MayCountCached: true}
}

func readOllamaReply(s *reader.Source, doc reader.Field) {
	q := ollamaRequest(doc.TextAt("model"), s.Offset)
	q.Prompt, q.Output = doc.Count("prompt_eval_count"), doc.Count("eval_count")
	q.Cached, q.CacheKnown = min(q.Prompt, doc.Count("prompt_eval_cached_count")), doc.Has("prompt_eval_cached_count")
	q.PromptTPS = run.Of(float64(q.Prompt-q.Cached) * 1e9).Over(doc.Number("prompt_eval_duration"))
	q.OutputTPS = run.Of(float64(q.Output) * 1e9).Over(doc.Number("eval_duration"))
	q.Finished, _ = time.Parse(time.RFC3339, doc.TextAt("created_at")) // Zero if it has none.
	s.AddReply(q, doc)
}

var (
	ollamaLine = regexp.MustCompile(`\b((?:total|load) duration|(?:prompt )?eval (?:count|cached|duration|rate)):[ \t*]+([\d.]+)(?:\S*s\b| token\(s\)| tokens/s)`)
	// ollamaTag matches a model's name with its size. The text names no model,
	// so it is looked for in commands and in short lines of a person or a script.
	ollamaTag     = regexp.MustCompile(`(?i)(?:^|[\s'"=*` + "`" + `])([a-z][\w./-]*:(?:latest|(?:e|\d+x)?\d+(?:\.\d+)?[bm]|i?q\d)(?:[_-][\w.-]*\w)?)(?:$|[\s'".,:*` + "`" + `])`)
	ollamaCommand = regexp.MustCompile(`\bollama(?:\.exe)? run (?:--verbose +)?([a-zA-Z][\w./:-]*)`)
	ollamaListing = regexp.MustCompile(`^\S+ +[0-9a-f]{12} +[\d.]+ [KMG]B`)
	ollamaRunning = regexp.MustCompile(`(?m)^(\S+) +[0-9a-f]{12} +[\d.]+ [KMG]B +[\d/%]+ [CG]PU`)
)

func readOllamaText(s *reader.Source) {
	model := onlyRunningModel(s.Text)
	var q *reader.Request
	for offset, line := range pasted.Lines(s.Text) {
		var m [][]byte
		if pasted.ContainsAny(line, "eval ", " duration:") {
			m = ollamaLine.FindSubmatch(line)
		}
		if m == nil {
			model = cmp.Or(ollamaModel(line), model)
			continue
		}
		name, value := string(m[1]), string(m[2])
		if q == nil || name == "total duration" {
			q = new(ollamaRequest(model, offset+bytes.Index(line, m[0])))
		}
		switch name {
		case "prompt eval count":
			q.Prompt = pasted.Digits(value)
		case "prompt eval cached":
			q.Cached, q.CacheKnown = min(q.Prompt, pasted.Digits(value)), true
		case "prompt eval rate":
			q.PromptTPS = units.NumberIn(value)
		case "eval count":
			q.Output = min(pasted.Digits(value), reader.MaxContext)
		case "eval rate":
			q.OutputTPS, q.End = units.NumberIn(value), offset+len(line)
			if q.Output > 0 {
				s.AddRequest(*q)
			} else if s.RequestCount > 0 {
				s.LoseDamaged(offset, OllamaWithoutLengths, reader.CureVerbose)
			}
			q = nil
		}
	}
}

// ollamaModel returns the model that a line introduces, or "".
func ollamaModel(line []byte) string {
	const shortLine = 6 // words
	// A reply may mention a command too.
	if pasted.ContainsAny(line, "ollama") && (pasted.ContainsAny(line, "--verbose") || pasted.ShellPrompt.Match(line)) {
		if model := pasted.FirstMatch(ollamaCommand, line); model != "" {
			return model
		}
	}
	if bytes.IndexByte(line, ':') < 0 || len(bytes.Fields(line)) > shortLine || ollamaListing.Match(line) {
		return ""
	}
	return pasted.FirstMatch(ollamaTag, line)
}

// onlyRunningModel returns the model of "ollama ps", if a text has just one.
func onlyRunningModel(text []byte) string {
	if !pasted.ContainsAny(text, "PROCESSOR") {
		return ""
	}
	var models []string
	for _, m := range ollamaRunning.FindAllSubmatch(text, reader.MaxRequests) {
		models = append(models, pasted.Clip(string(m[1])))
	}
	return reader.Common(models)
}

// OllamaWithoutLengths names output that was cut down to its rates.
const OllamaWithoutLengths = "Ollama's speeds without their lengths"
