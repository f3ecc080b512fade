package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

const llamaTimingsName = "llama.cpp timings"

// llamaTimings reads what llama-server and llama-cli say of each request, in a
// log or in a reply.
var llamaTimings = reader{
	name: llamaTimingsName,
	knowsObject: func(doc field) bool {
		return doc.has("timings.predicted_n", "timings.predicted_ms") || doc.has("predicted_n", "predicted_per_second")
	},
	readObject: readLlamaReply,
	cues:       []string{"eval time "},
	readText:   readLlamaLog,
}

var fingerprint = regexp.MustCompile(`^b(\d+)-([0-9a-f]{7,40})$`)

func readLlamaReply(s *source, doc field) {
	// A stream repeats the timings so far with each token.
	if choice := doc.get("choices").first(); doc.has("stop") && !doc.flag("stop") || choice.has("finish_reason") && choice.text("finish_reason") == "" {
		return
	}
	timings := doc
	if doc.has("timings") {
		timings = doc.get("timings")
	}
	r := run.Run{Tool: run.Tool{Name: s.format}, Model: run.Model{Served: text.Model(doc.text("model"))}, Engine: llamaEngine("", "")}
	if m := fingerprint.FindStringSubmatch(doc.text("system_fingerprint")); m != nil {
		r.Engine = llamaEngine(m[2], m[1])
	}
	r.Engine.Quantization = quantizationOf(r.Model.Served, "")
	timed := timings.count("prompt_n")
	cached := int(min(max(timings.number("cache_n").Or(0), 0), maxContext)) // -1 where it is unknown
	total := max(timed+cached, doc.count("tokens_evaluated", "usage.prompt_tokens"))
	q := request{
		facts: &r, source: Server, start: s.offset, prompt: total, cached: total - timed, output: timings.count("predicted_n"),
		cacheKnown: timings.has("cache_n") || doc.has("tokens_evaluated") || doc.has("usage.prompt_tokens"),
		promptTPS:  timings.number("prompt_per_second"), outputTPS: timings.number("predicted_per_second"),
		acceptRate: timings.number("draft_n_accepted").Over(timings.number("draft_n")),
	}
	if created, ok := doc.get("created").Float(); ok && isCount(created) {
		q.finished = time.Unix(int64(created), 0)
	}
	s.note(q)
}

var (
	timingLine = regexp.MustCompile(`(prompt )?eval time += +[\d.,]+ ms / +(\d{1,9}) (?:tokens|runs) +\((?:[^()]*,)? +(\S+) tokens per second\)`)
	// slotMark matches the slot of a line, in the spellings since 2024.
	slotMark     = regexp.MustCompile(`\bid +(\d{1,3}) \| task |\b(?:id_slot|slot_id)"?[=:](\d{1,3})\b`)
	promptLength = regexp.MustCompile(`new prompt, .*(?:task\.n_tokens|n_prompt_tokens) = (\d{1,9})`)
	finalLength  = regexp.MustCompile(`stop processing: (?:n_tokens|n_past) = (\d{1,9}), truncated = 0|slot released.*\bn_past"?[=:](\d{1,9})\b.*truncated"?[=:]false`)
	routerPort   = regexp.MustCompile(`^\[ *(\d{4,5})\] `)
	weightsLine  = regexp.MustCompile(`(?:tensors from |loading model ')([^'\r\n(]+)`)
	ggufTitle    = regexp.MustCompile(`general\.name (?:str)? *= (.+)`)
	acceptedLine = regexp.MustCompile(`draft acceptance(?: rate)? = (\d\.\d+) \(`)
	// loadedOption matches the options in the loading lines. Each group is named for its option.
	loadedOption = regexp.MustCompile(`(?:llama_context|with_model): (?:n_ctx += (?P<n_ctx>\d+)|n_batch += (?P<n_batch>\d+)|n_ubatch += (?P<n_ubatch>\d+)|flash_attn += (?P<flash_attn>\w+))` +
		`|n_threads = (?P<n_threads>\d+)|offloaded (?P<n_gpu_layers>\d+)/|, K \((?P<type_k>\w+)\):.* V \((?P<type_v>\w+)\):`)
)

// A serverLog follows the requests of llama-server or llama-cli.
type serverLog struct {
	*source
	// from is where the lines of the latest start begin, and served the last
	// place at which that start had loaded its model.
	from, served int
	// loaded has the facts of that start, once a request has needed them.
	loaded request
	// slots holds the request that each slot is on. A line that names no slot
	// belongs to the last that was named.
	slots map[string]*slotRequest
	slot  string
	all   []*slotRequest
}

type slotRequest struct {
	request
	// timed counts the prompt tokens that were processed.
	timed            int
	hasPrompt, ended bool
}

func readLlamaLog(s *source) {
	logs := map[string]*serverLog{} // A router marks the lines of each model with its port.
	replies := 0
	for offset, line := range lines(s.text) {
		if !containsAny(line, "eval time", "slot", "draft acceptance", "loaded meta data", "loading model", "loading error", "llama-cli", "llama-server") {
			continue
		}
		port := firstMatch(routerPort, line)
		if logs[port] == nil {
			logs[port] = &serverLog{source: s, slots: map[string]*slotRequest{}}
			if port != "" {
				logs[port].from = offset
			}
		}
		log := logs[port]
		before := len(log.all)
		log.read(offset, line)
		if replies += len(log.all) - before; replies > maxRequests {
			break
		}
	}
	var all []*slotRequest
	for _, log := range logs {
		all = append(all, log.all...)
	}
	slices.SortFunc(all, func(a, b *slotRequest) int { return a.start - b.start })
	served := containsAny(s.text, "slot ") || !containsAny(s.text, "_perf_", "llama_print_timings") // as llama-cli marks its lines
	for _, q := range all {
		if served {
			q.source = Server
		}
		q.cacheKnown = q.prompt > 0
		q.prompt = max(q.prompt, q.timed)
		q.cached = q.prompt - q.timed
		s.note(q.request)
	}
}

func (log *serverLog) read(offset int, line []byte) {
	if m := slotMark.FindSubmatch(line); m != nil {
		log.slot = string(m[1]) + string(m[2])
	}
	q := log.slots[log.slot]
	switch timing := timingLine.FindSubmatch(bytes.ReplaceAll(line, []byte("**"), nil)); {
	case timing != nil:
		log.time(offset, line, timing)
	case containsAny(line, "slots are idle", "loading error"):
		log.served = offset + len(line)
	case containsAny(line, "loaded meta data", "loading model"), echoOf(line, "llama-server", "llama-cli") != nil:
		if log.served > log.from { // it was started again
			log.from, log.loaded = log.served, request{}
			clear(log.slots)
		}
	case bytes.Contains(line, []byte("processing task")):
		log.launch()
	case q == nil:
	case containsAny(line, "stop processing", "slot released"):
		// The last token of a reply is never put in the cache.
		if m := finalLength.FindSubmatch(line); m != nil && q.prompt == 0 && q.ended {
			q.prompt = digits(string(m[1])+string(m[2])) - q.output + 1
		}
		delete(log.slots, log.slot)
	case bytes.Contains(line, []byte("new prompt")):
		q.prompt = digits(firstMatch(promptLength, line))
	case q.ended:
		q.acceptRate = cmp.Or(text.NumberIn(firstMatch(acceptedLine, line)), q.acceptRate)
	}
}

// launch starts a request on the current slot.
func (log *serverLog) launch() {
	q := &slotRequest{}
	for slot, other := range log.slots {
		if slot != log.slot && !other.ended {
			q.overlapped, other.overlapped = true, true
		}
	}
	log.slots[log.slot] = q
}

func (log *serverLog) time(offset int, line []byte, timing [][]byte) {
	isPrompt, q := len(timing[1]) > 0, log.slots[log.slot]
	if q == nil || q.ended || isPrompt && q.hasPrompt {
		q = &slotRequest{}
		log.slots[log.slot] = q
	}
	if q.facts == nil {
		if log.loaded.facts == nil {
			loading := log.text[log.from:min(offset, log.from+maxSurroundings)]
			log.loaded = request{facts: loadedServer(loading), weights: firstMatch(weightsLine, loading)}
		}
		q.facts, q.weights, q.start, log.all = log.loaded.facts, log.loaded.weights, offset, append(log.all, q)
	}
	log.served = offset + len(line)
	tokens := digits(timing[2])
	speed := text.NumberIn(strings.Replace(string(timing[3]), ",", ".", 1)) // two decimals, in the user's locale
	q.end = log.served
	if isPrompt {
		q.timed, q.promptTPS, q.hasPrompt = tokens, speed, true
	} else {
		q.output, q.outputTPS, q.ended = tokens, speed, true
	}
}

// loadedServer returns what the loading lines say of a server.
func loadedServer(log []byte) *run.Run {
	r := loggedRun(log)
	r.Tool.Name = llamaTimingsName
	options := row{}
	for _, m := range loadedOption.FindAllSubmatch(log, maxColumns) {
		for i, name := range loadedOption.SubexpNames() {
			if name != "" && m[i] != nil && !options.has(name) {
				options.add(name, strings.NewReplacer("enabled", "1", "disabled", "0").Replace(string(m[i])), 0)
			}
		}
	}
	r.Launch.Settings, _ = llamaSettings(options, nil)
	r.Model.Name = cmp.Or(r.Model.Name, echoOf(log, "llama-server", "llama-cli").model(), withoutPlaces(firstMatch(ggufTitle, log)))
	return &r
}
