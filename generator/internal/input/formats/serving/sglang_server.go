package serving

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// describeSGLang gives a run the facts about its server, which may be split
// into prefill and decode workers. It returns all that identifies the setup.
func describeSGLang(r *run.Run, info reader.Field) (setup []string) {
	if !info.Has("prefill") && !info.Has("decode") {
		r.Method.KVBudget = kvBudget(info)
		return describeWorker(r, info, "")
	}
	for _, role := range []string{"prefill", "decode"} {
		workers := 0
		for worker := range info.At(role).List() {
			if workers++; workers == 1 {
				setup = append(setup, describeWorker(r, worker, role+".")...)
			}
		}
		r.Launch.Settings = reader.WithSetting(r.Launch.Settings, role+".workers", strconv.Itoa(workers))
	}
	return setup
}

// kvBudget returns the KV cache of all data-parallel ranks, each of which has its own.
func kvBudget(info reader.Field) int {
	ranks, tokens := max(1, info.Number("dp_size").Or(1)), 0.0
	listed := 0.0
	for state := range info.At("internal_states").List() {
		if capacity, ok := state.Measured("memory_usage.token_capacity").Get(); ok {
			listed, tokens = listed+1, tokens+capacity
		}
	}
	if listed != ranks {
		tokens = ranks * float64(info.Count("max_total_num_tokens"))
	}
	return reader.MeanLength(run.Of(tokens))
}

// otherOptions names the fact that stands for the server's options that are not
// listed as settings. Its value is a digest, which differs when any of them does.
const otherOptions = "Other server options"

var (
	// sglangOption is an option that bears on speed. The patterns take in whole
	// families, since each release adds members.
	sglangOption = reader.AnyOf(`.*-(parallel|tp|dp|ep|cp|pp)-size d?cp-size nnodes (.*-)?(dtype|backend|quantization|precision) context-length mem-fraction-static page-size
		max-(.*-)?(requests|tokens|cache-size) chunked-prefill-size schedule-(policy|conservativeness) (stream|scheduler-recv)-interval cpu-offload-gb .*cuda-graph.*
		speculative-.* (mamba|swa|deepep|moe|hicache|eplb|ep|kt|lora|offload|torch-compile|triton-attention)-.* .*-cp-mode .*-micro-batch-size torchao-config model-impl
		radix-eviction-policy load-balance-method num-continuous-decode-steps tokenizer-worker-num disaggregation-mode`)
	sglangSwitch = reader.AnyOf(`(enable|disable)-[a-z0-9-]+`)
	// sglangFamilies are options that do nothing unless another, which the value names, is set.
	sglangFamilies = map[string]string{
		"speculative": "speculative_algorithm", "hicache": "enable_hierarchical_cache", "eplb": "enable_eplb", "kt": "kt_weight_path",
		"lora": "enable_lora", "torch": "enable_torch_compile",
	}
	// optionValue has no room for a path, an address or a key.
	optionValue = reader.AnyOf(`-?\d{1,12}(\.\d+)?(e-?\d+)? [A-Za-z][\w+,-]{0,39}`)
	// sglangIncidental can change when the same server is started again.
	sglangIncidental = regexp.MustCompile(`(^|-)(seed|port|host|addr|ip|url|endpoint|key|log|metrics|status|pid|time|uptime|dir|folder|throughput|usage)($|-)|^max-(total-num-tokens|req-input-len)$`)
)

func describeWorker(r *run.Run, info reader.Field, prefix string) (setup []string) {
	if !info.Is(loosejson.Object) {
		return nil
	}
	r.Model = run.Model{Name: text.Model(info.TextAt("model_path")), Served: text.Model(info.TextAt("served_model_name")), Revision: info.TextAt("revision")}
	version := info.TextAt("version")
	if r.Engine.Version != "" && r.Engine.Version != version {
		r.Extra = reader.WithFact(r.Extra, "Prefill workers' version", r.Engine.Version)
	}
	r.Engine = run.Engine{Name: "sglang", Version: cmp.Or(version, r.Engine.Version), Quantization: info.TextAt("quantization"), Backend: info.TextAt("device")}
	var unlisted []string
	for key, option := range info.Fields() {
		name, value := reader.FlagName(key), option.Text()
		if value == "" || sglangIncidental.MatchString(name) {
			continue
		}
		if setup = append(setup, prefix+name+"="+value); len(setup) > reader.MaxAxis {
			info.Src.TooMany(option.Offset(), "server options in one record", reader.MaxAxis)
		}
		family, _, _ := strings.Cut(name, "-")
		switch needs := info.TextAt(sglangFamilies[family]); {
		case reader.PrivateKey.MatchString(name) || strings.HasSuffix(name, "-name") || name == "version" || name == "revision" || name == "device":
		case sglangFamilies[family] != "" && (needs == "" || needs == "false"):
		case sglangSwitch.MatchString(name) && value == "false":
		case (sglangOption.MatchString(name) || sglangSwitch.MatchString(name)) && optionValue.MatchString(value):
			r.Launch.Settings = reader.WithSetting(r.Launch.Settings, pasted.Clip(prefix+name), value)
		case optionValue.MatchString(value) || pasted.WithoutPlaces(value) == pasted.Clip(value):
			unlisted = append(unlisted, name+"="+value)
		}
	}
	slices.Sort(unlisted)
	if len(unlisted) > 0 {
		digest := sha256.Sum256(fmt.Appendf(nil, "%q", unlisted))
		r.Method.Facts = reader.WithFact(r.Method.Facts, otherOptions+map[string]string{"prefill.": " of prefill workers"}[prefix], fmt.Sprintf("%d, with the digest %x", len(unlisted), digest[:3]))
	}
	r.Launch.Settings = reader.WithSetting(r.Launch.Settings, prefix+"speculative-draft-model-path", text.Model(info.TextAt("speculative_draft_model_path")))
	slices.Sort(setup)
	return setup
}
