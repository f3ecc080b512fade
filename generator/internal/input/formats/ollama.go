package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

// ollama reads the timings that end a reply of Ollama's API, and those that
// "ollama run --verbose" prints.
var ollama = reader{
	name:        "Ollama timings",
	knowsObject: func(doc field) bool { return doc.has("eval_count", "eval_duration") },
	readObject:  readOllamaReply,
	cues:        []string{"eval rate:"},
	readText:    readOllamaText,
}

func ollamaRequest(model string, start int) request {
	r := run.Run{Tool: run.Tool{Name: "Ollama timings"}, Model: run.Model{Served: text.Model(model)}, Engine: run.Engine{Name: "ollama"}}
	r.Engine.Quantization = quantizationOf(model, "")
	return request{facts: &r, start: start, mayCountCached: true}
}

func readOllamaReply(s *source, doc field) {
	q := ollamaRequest(doc.text("model"), s.offset)
	q.source, q.prompt, q.output = Server, doc.count("prompt_eval_count"), doc.count("eval_count")
	q.cached, q.cacheKnown = min(q.prompt, doc.count("prompt_eval_cached_count")), doc.has("prompt_eval_cached_count")
	q.promptTPS = run.Of(float64(q.prompt-q.cached) * 1e9).Over(doc.number("prompt_eval_duration"))
	q.outputTPS = run.Of(float64(q.output) * 1e9).Over(doc.number("eval_duration"))
	q.finished, _ = time.Parse(time.RFC3339, doc.text("created_at")) // Zero if it has none.
	s.note(q)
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

func readOllamaText(s *source) {
	model := onlyRunningModel(s.text)
	var q *request
	for offset, line := range lines(s.text) {
		var m [][]byte
		if containsAny(line, "eval ", " duration:") {
			m = ollamaLine.FindSubmatch(line)
		}
		if m == nil {
			model = cmp.Or(ollamaModel(line), model)
			continue
		}
		name, value := string(m[1]), string(m[2])
		if q == nil || name == "total duration" {
			q = new(ollamaRequest(model, offset))
		}
		switch name {
		case "prompt eval count":
			q.prompt = digits(value)
		case "prompt eval cached":
			q.cached, q.cacheKnown = min(q.prompt, digits(value)), true
		case "prompt eval rate":
			q.promptTPS = text.NumberIn(value)
		case "eval count":
			q.output = min(digits(value), maxContext)
		case "eval rate":
			q.outputTPS, q.end = text.NumberIn(value), offset+len(line)
			if q.output > 0 {
				s.note(*q)
			} else if s.requestCount > 0 {
				s.unread(offset, ollamaWithoutLengths, cureVerbose)
			}
			q = nil
		}
	}
}

// ollamaModel returns the model that a line introduces, or "".
func ollamaModel(line []byte) string {
	const shortLine = 6 // words
	// A reply may mention a command too.
	if containsAny(line, "ollama") && (containsAny(line, "--verbose") || shellPrompt.Match(line)) {
		if model := firstMatch(ollamaCommand, line); model != "" {
			return model
		}
	}
	if bytes.IndexByte(line, ':') < 0 || len(bytes.Fields(line)) > shortLine || ollamaListing.Match(line) {
		return ""
	}
	return firstMatch(ollamaTag, line)
}

// onlyRunningModel returns the model of "ollama ps", if a text has just one.
func onlyRunningModel(text []byte) string {
	if !containsAny(text, "PROCESSOR") {
		return ""
	}
	var models []string
	for _, m := range ollamaRunning.FindAllSubmatch(text, maxRequests) {
		models = append(models, clip(string(m[1])))
	}
	return common(models)
}
