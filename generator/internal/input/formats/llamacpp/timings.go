package llamacpp

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

const timingsName = "llama.cpp timings"

// Timings reads what llama.cpp's programs say of each request, in a log
// or in a reply.
var Timings = reader.Reader{
	Name: timingsName,
	KnowsObject: func(doc reader.Field) bool {
		return doc.Has("timings.predicted_n", "timings.predicted_ms") || doc.Has("predicted_n", "predicted_per_second")
	},
	ReadObject: readLlamaReply,
	Cues:       []string{"eval time ", speculativeCue},
	ReadText:   readLlamaLog,
}

var fingerprint = regexp.MustCompile(`^b(\d+)-([0-9a-f]{7,40})$`)

func readLlamaReply(s *reader.Source, doc reader.Field) {
	// A stream repeats the timings so far with each token.
	if choice := doc.At("choices").First(); doc.Has("stop") && !doc.Flag("stop") || choice.Has("finish_reason") && choice.TextAt("finish_reason") == "" {
		return
	}
	timings := doc
	if doc.Has("timings") {
		timings = doc.At("timings")
	}
	r := run.Run{Tool: run.Tool{Name: timingsName}, Model: run.Model{Served: text.Model(doc.TextAt("model"))}, Engine: llamaEngine("", "")}
	if m := fingerprint.FindStringSubmatch(doc.TextAt("system_fingerprint")); m != nil {
		r.Engine = llamaEngine(m[2], m[1])
	}
	r.Engine.Quantization = QuantizationOf(r.Model.Served, "")
	timed := timings.Count("prompt_n")
	cached := int(min(max(timings.Number("cache_n").Or(0), 0), reader.MaxContext)) // -1 where it is unknown
	total := max(timed+cached, doc.Count("tokens_evaluated", "usage.prompt_tokens"))
	q := reader.Request{
		Facts: &r, MayBeTotals: true, Prompt: total, Cached: total - timed, Output: timings.Count("predicted_n"),
		CacheKnown: timings.Has("cache_n") || doc.Has("tokens_evaluated") || doc.Has("usage.prompt_tokens"),
		PromptTPS:  timings.Number("prompt_per_second"), OutputTPS: timings.Number("predicted_per_second"),
		AcceptRate: timings.Number("draft_n_accepted").Over(timings.Number("draft_n")),
	}
	if created, ok := doc.At("created").Float(); ok && reader.IsCount(created) {
		q.Finished = time.Unix(int64(created), 0)
	}
	s.AddReply(q, doc)
}

// speculativeCue is in the lines in which llama-speculative times both models together.
const speculativeCue = " seconds, speed:"

var (
	programs = []string{"llama-server", "llama-cli", "llama-completion", "llama-speculative-simple", "llama-speculative"}
	// speculativeLine has the groups of timingLine.
	speculativeLine = regexp.MustCompile(`\b(?:(en)|de)coded +(\d{1,9}) tokens in +[\d.,]+ seconds, speed: +(\S+) t/s`)
	// modelPart heads the timings of one of the two models, which are not the request's.
	modelPart  = regexp.MustCompile(`^[\s>]*(?:[\d.]+ I )?(?:draft|target):\s*$`)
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

// A serverLog follows the requests of one program.
type serverLog struct {
	*reader.Source
	// from is where the lines of the latest start begin, and served the last
	// place at which that start had loaded its model.
	from, served int
	// loaded has the facts of that start, once a request has needed them.
	loaded reader.Request
	// slots holds the request that each slot is on. A line that names no slot
	// belongs to the last that was named.
	slots map[string]*slotRequest
	slot  string
	all   []*slotRequest
	// inPart is set from a modelPart to the last of its timings.
	inPart bool
}

type slotRequest struct {
	reader.Request
	// timed counts the prompt tokens that were processed, and final those in the slot at the end.
	timed, final int
	// ended is set by the timings. Servers before October 2025 release the slot first.
	hasPrompt, ended, released bool
}

func readLlamaLog(s *reader.Source) {
	logs := map[string]*serverLog{} // A router marks the lines of each model with its port.
	replies := 0
	for offset, line := range pasted.Lines(s.Text) {
		if !pasted.ContainsAny(line, "eval time", "slot", "draft acceptance", "loaded meta data", "loading model", "loading error", "llama-", speculativeCue, "draft:", "target:", "main: build") {
			continue
		}
		port := pasted.FirstMatch(routerPort, line)
		if logs[port] == nil {
			logs[port] = &serverLog{Source: s, slots: map[string]*slotRequest{}}
			if port != "" {
				logs[port].from = offset
			}
		}
		log := logs[port]
		before := len(log.all)
		log.read(offset, line)
		if replies += len(log.all) - before; replies > reader.MaxRequests {
			break
		}
	}
	var all []*slotRequest
	for _, log := range logs {
		all = append(all, log.all...)
	}
	slices.SortFunc(all, func(a, b *slotRequest) int { return a.Start - b.Start })
	served := pasted.ContainsAny(s.Text, "slot ") || !pasted.ContainsAny(s.Text, "_perf_", "llama_print_timings", speculativeCue) // as the other programs mark their lines
	for _, q := range all {
		if served {
			q.Timer = reader.Server
		}
		if q.Prompt == 0 && q.final > 0 && q.ended {
			q.Prompt = q.final - q.Output + 1 // The last token of a reply is never put in the cache.
		}
		q.CacheKnown, q.MayBeTotals = q.Prompt > 0, true
		q.Prompt = max(q.Prompt, q.timed)
		q.Cached = q.Prompt - q.timed
		s.AddRequest(q.Request)
	}
}

func (log *serverLog) read(offset int, line []byte) {
	if m := slotMark.FindSubmatch(line); m != nil {
		log.slot = string(m[1]) + string(m[2])
	}
	q := log.slots[log.slot]
	switch timing := timingLine.FindSubmatch(bytes.ReplaceAll(line, []byte("**"), nil)); {
	case timing != nil && log.inPart:
		log.passPart(offset, line, timing)
	case timing != nil:
		log.time(offset, line, timing)
	case bytes.Contains(line, []byte(speculativeCue)):
		if timing = speculativeLine.FindSubmatch(line); timing != nil {
			log.time(offset, line, timing)
		}
	case modelPart.Match(line):
		log.inPart = true
	case pasted.ContainsAny(line, "slots are idle", "loading error"):
		log.served = offset + len(line)
	case bytes.Contains(line, []byte("main: build")):
		// A load that served nothing, as a quantization does, says nothing of this start.
		before := log.Text[max(log.from, min(log.served, offset)):offset]
		if len(before) > reader.MaxSurroundings/2 || bytes.Contains(before, []byte("loaded meta data")) {
			log.from, log.loaded = offset, reader.Request{}
			clear(log.slots)
		}
	case pasted.ContainsAny(line, "loaded meta data", "loading model"), pasted.LastCommand(line, programs...) != nil:
		log.inPart = false
		if log.served > log.from { // it was started again
			log.from, log.loaded = log.served, reader.Request{}
			clear(log.slots)
		}
	case bytes.Contains(line, []byte("processing task")):
		log.launch()
	case q == nil:
	case pasted.ContainsAny(line, "stop processing", "slot released"):
		q.released = true
		if m := finalLength.FindSubmatch(line); m != nil {
			q.final = pasted.Digits(string(m[1]) + string(m[2]))
		}
	case bytes.Contains(line, []byte("new prompt")) && !q.released:
		q.Prompt = pasted.Digits(pasted.FirstMatch(promptLength, line))
	case q.ended:
		q.AcceptRate = cmp.Or(units.NumberIn(pasted.FirstMatch(acceptedLine, line)), q.AcceptRate)
	}
}

// passPart passes over a timing of the draft or the target model alone.
func (log *serverLog) passPart(offset int, line []byte, timing [][]byte) {
	log.inPart = len(timing[1]) > 0
	if q := log.slots[log.slot]; q != nil && q.ended {
		q.End = offset + len(line)
		return
	}
	log.WarnUnknown(offset, "the timings of a draft or a target model alone", `keep the lines "encoded" and "decoded" that llama-speculative prints above them`)
}

// launch starts a request on the current slot.
func (log *serverLog) launch() {
	q := &slotRequest{}
	for slot, other := range log.slots {
		if slot != log.slot && !other.ended && !other.released {
			q.Overlapped, other.Overlapped = true, true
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
	if q.Facts == nil {
		if log.loaded.Facts == nil {
			loading := log.Text[log.from:min(offset, log.from+reader.MaxSurroundings)]
			log.loaded = reader.Request{Facts: loadedServer(loading), Weights: pasted.FirstMatch(weightsLine, loading)}
		}
		q.Facts, q.Weights, q.Start, log.all = log.loaded.Facts, log.loaded.Weights, offset, append(log.all, q)
	}
	log.served = offset + len(line)
	tokens := pasted.Digits(timing[2])
	speed := units.NumberIn(strings.Replace(string(timing[3]), ",", ".", 1)) // two decimals, in the user's locale
	q.End = log.served
	if isPrompt {
		q.timed, q.PromptTPS, q.hasPrompt = tokens, speed, true
	} else {
		q.Output, q.OutputTPS, q.ended = tokens, speed, true
	}
}

// loadedServer returns what the loading lines say of a server.
func loadedServer(log []byte) *run.Run {
	r := loggedRun(log)
	r.Tool.Name = timingsName
	options := reader.Row{}
	for _, m := range loadedOption.FindAllSubmatch(log, reader.MaxColumns) {
		for i, name := range loadedOption.SubexpNames() {
			if name != "" && m[i] != nil && !options.Has(name) {
				options.Add(name, strings.NewReplacer("enabled", "1", "disabled", "0").Replace(string(m[i])), 0)
			}
		}
	}
	r.Launch.Settings, _ = llamaSettings(options, nil)
	r.Model.Name = cmp.Or(r.Model.Name, pasted.LastCommand(log, programs...).Model(), pasted.WithoutPlaces(pasted.FirstMatch(ggufTitle, log)))
	return &r
}
