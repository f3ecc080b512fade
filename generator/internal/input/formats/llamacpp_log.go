package formats

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/model/run"
)

const ikLlama = "ik_llama.cpp"

var (
	buildLine   = regexp.MustCompile(`\bbuild(?:: (?:([0-9a-f]{7,40}|unknown) \((\d+)\))|(?::| =)? (\d+) \(([0-9a-f]{7,40})\)|_info: b(\d+)-([0-9a-f]{7,40}))`)
	loadedModel = regexp.MustCompile(`(?:loaded meta data with .* tensors from |loading model ')(.+\.gguf)`)
	fileType    = regexp.MustCompile(`(?:print_info: file type|print_meta: model ftype) +=(.+)`)
	ikLine      = regexp.MustCompile(`: (mla_attn|attn_max_b|fused_moe) += `)
)

// llamaEngine describes a build. Without git's history, a build calls itself number 0 or 1.
func llamaEngine(commit, number string) run.Engine {
	engine := run.Engine{Name: "llama.cpp", Build: unless("unknown")(commit)}
	if number = plainNumber(number, 0); number != "" && number != "0" && number != "1" {
		engine.Version = "b" + number
	}
	return engine
}

// loggedEngine describes the build that a log names first.
func loggedEngine(log []byte) run.Engine {
	engine := llamaEngine("", "")
	if m := buildLine.FindSubmatch(log); m != nil {
		engine = llamaEngine(string(slices.Concat(m[1], m[4], m[6])), clip(string(slices.Concat(m[2], m[3], m[5]))))
	}
	if containsAny(log, "mla_attn", "attn_max_b", "fused_moe") && ikLine.Match(log) {
		engine.Name = ikLlama
	}
	return engine
}

// loggedRun returns what llama.cpp says while it loads a model. A draft model
// is loaded second.
func loggedRun(log []byte) run.Run {
	r := run.Run{Model: run.Model{Name: text.Model(firstMatch(loadedModel, log))}, Hardware: loggedHardware(log), Engine: loggedEngine(log)}
	r.Engine.Quantization = quantizationOf(r.Model.Name, firstMatch(fileType, log))
	return r
}

// findBuilds gives each table its build line. llama-bench prints it below, and
// people move it above.
func findBuilds(tables []*foundTable) {
	if len(tables) == 0 {
		return
	}
	above := buildLine.Match(tables[0].before) && !buildLine.Match(tables[len(tables)-1].after)
	var last []byte
	for i, t := range tables {
		before, after := t.before, t.after
		if i > 0 && !above {
			_, before = cutAtHeading(before)
		}
		if i+1 < len(tables) {
			after, _ = cutAtHeading(after)
		}
		if !above {
			t.build, last = buildLine.Find(after), nil
		}
		if all := buildLine.FindAll(before, -1); all != nil {
			last = all[len(all)-1]
		}
		if t.build == nil {
			t.build = last
		}
	}
}

// cutAtHeading divides a text at its first heading or label.
func cutAtHeading(text []byte) (before, after []byte) {
	for offset, line := range lines(text) {
		if bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("**")) || containsAny(line, "<summary") || bytes.HasSuffix(line, []byte(":")) {
			return text[:offset], text[offset:]
		}
	}
	return text, nil
}

var (
	quantizationName = regexp.MustCompile(`(?i)(?:^|[-_.: ])((?:UD-)?(?:[IT]?Q\d(?:_[0-9A-Z]{1,3})+|(?:MX|NV)FP4))(?:$|[-_. ])`)
	floatName        = regexp.MustCompile(`(?i)(?:^|[-_. ])(B?F16|F32)(?:$|[-_. ])`)
	sizeWords        = strings.NewReplacer("Q2_K - Medium", "Q2_K", "IQ3_S mix", "IQ3_M", " - Small", "_S", " - Medium", "_M", " - Large", "_L")
	// publishersMix matches a mixture of types for which llama.cpp has no name of its own.
	publishersMix = regexp.MustCompile(`^UD-|_X*L$`)
)

// quantizationOf prefers llama.cpp's label for a model, such as "llama 7B Q4_K -
// Medium", to the model's name, unless the name is that of a mixture of the type.
func quantizationOf(name, label string) string {
	find := func(text string) string {
		return strings.ToUpper(cmp.Or(firstMatch(quantizationName, []byte(text)), firstMatch(floatName, []byte(text))))
	}
	bits := func(quantization string) string { return strings.TrimLeft(quantization, "UD-ITQ")[:1] }
	named, recorded := find(name), find(sizeWords.Replace(label))
	if named != "" && (recorded == "" || name != label && strings.Contains(label, "guessed") || publishersMix.MatchString(named) && bits(named) == bits(recorded)) {
		return named
	}
	return recorded
}
