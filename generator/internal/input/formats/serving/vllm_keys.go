package serving

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// vLLM puts a user's --metadata and a sweep's overrides among its own keys,
// under whatever names the user chose. These patterns sort the names, once
// they are in lower case with dashes.
var (
	// resultKey is what the tool itself writes.
	resultKey = reader.AnyOf(`date backend endpoint-type model-id tokenizer-id best-of use-beam-search duration completed failed rtfx errors itls ttfts
		.*-ms .*-lens .*throughput .*goodput.* total-.* max-output-tokens-per-s max-concurrent-requests spec-decode-.* probe-.* diffusion-.* generated-texts start-times rps-change-events`)
	// loadKey describes the test, which differs between the cells of one run.
	loadKey = reader.AnyOf(`(max-|multi-turn-)?concurrency conc c cc users batch(-size)? bs (request-|req-)?rate qps rps burstiness ramp-up-.* (num-)?(prompts|requests|warmups)
		(.*-)?(input|output|prompt|prefix|in|out|gen)-?(len|length|tokens|size) input output isl osl ctx context(-len|-length)? depth pp tg (random|sonnet|sharegpt|hf|custom)-(range.*|split|subset)
		seed ignore-eos (start-|end-)?time(stamp)? (run|test|job|case|cell)-(id|name) result-.* save-.* .*percentile.*`)
	runNumberKey = reader.AnyOf(`(run|rep|repeat|repetition|trial|iter|iteration|round)(-?(number|num|no|index|idx))?`)
	workloadKey  = reader.AnyOf(`workload dataset(-name)? scenario`)
	// conversationKey shapes a multi-turn test in a way that its cell does not show.
	conversationKey = reader.AnyOf(`turns-per-conversation inter-turn-delay-ms prefix-(global|conversation)-ratio`)
	// flagKey is an option of the server.
	flagKey = reader.AnyOf(`(tensor|pipeline|data|expert|decode-context)-parallel-size max-num-(seqs|batched-tokens) max-model-len gpu-memory-utilization
		(kv-cache-)?dtype block-size swap-space cpu-offload-gb enforce-eager async-scheduling (enable|disable)-.* (attention|distributed-executor)-backend`)
	// remarkKey is text that describes the setup.
	remarkKey = reader.AnyOf(`label tag name benchmark-name about notes? comment description config variant experiment recipe mode precision .*-(ver|version)`)
)

// userKeys is what a record's own keys say, besides the facts of its run.
type userKeys struct {
	setup               []string
	workload, runNumber string
}

// readUserKeys gives a run the facts among the user's keys. Text under a name
// that is not known tells setups apart, and is not published.
func readUserKeys(doc reader.Field, r *run.Run) userKeys {
	var keys userKeys
	sweep := doc.Has("run_number")
	for key, f := range doc.Fields() {
		name := reader.FlagName(strings.TrimPrefix(key, "metadata."))
		switch {
		case conversationKey.MatchString(name):
			r.Extra = reader.WithFact(r.Extra, name, pasted.WithoutPlaces(f.Text()))
		case f.Is(loosejson.Null) || f.Is(loosejson.Array) || resultKey.MatchString(name) || loadKey.MatchString(name):
		case runNumberKey.MatchString(name):
			keys.runNumber = pasted.Clip(f.Text())
		case workloadKey.MatchString(name):
			keys.workload = strings.TrimSuffix(pasted.WithoutPlaces(f.Text()), ";")
		case len(keys.setup) == reader.MaxColumns:
			f.Src.TooMany(f.Offset(), "keys of the user's own in one record", reader.MaxColumns)
		case f.Is(loosejson.Object) && !sweep && !flagKey.MatchString(name):
			keys.readObject(f, r)
		case f.Is(loosejson.String) || sweep || flagKey.MatchString(name):
			keys.setup = append(keys.setup, name+"="+cmp.Or(f.Text(), string(f.Raw())))
			if value := pasted.WithoutPlaces(f.Text()); value != "" && !reader.PrivateKey.MatchString(name) && !setFact(r, name, value) {
				publishKey(r, pasted.Clip(name), value, sweep && !f.Is(loosejson.String))
			}
		}
	}
	slices.Sort(keys.setup)
	slices.SortFunc(r.Extra, func(a, b run.Fact) int { return cmp.Compare(a.Name, b.Name) })
	return keys
}

// readObject takes the flags, GPU and versions that a script put in an object of its own,
// at any depth. The rest of it may be counters, so it tells no setups apart.
func (keys *userKeys) readObject(object reader.Field, r *run.Run) {
	for key, f := range object.Fields() {
		name, value := reader.FlagName(key), pasted.WithoutPlaces(f.Text())
		switch {
		case f.Is(loosejson.Object):
			keys.readObject(f, r)
		case value == "" || len(keys.setup) == reader.MaxColumns || reader.PrivateKey.MatchString(name):
		case flagKey.MatchString(name):
			publishKey(r, pasted.Clip(name), value, false)
			fallthrough
		case (strings.HasPrefix(name, "gpu-") || strings.HasSuffix(name, "-version")) && setFact(r, name, value):
			keys.setup = append(keys.setup, name+"="+value)
		}
	}
}

var plainValue = reader.AnyOf(`-?\d{1,7}(\.\d+)? true True false False on off yes no`)

func publishKey(r *run.Run, name, value string, override bool) {
	switch {
	case override || flagKey.MatchString(name):
		if value == "True" || value == "False" {
			value = strings.ToLower(value)
		}
		r.Launch.Settings = reader.WithSetting(r.Launch.Settings, name, value)
	case remarkKey.MatchString(name) || plainValue.MatchString(value):
		r.Extra = reader.WithFact(r.Extra, name, value)
	}
}

// setFact puts a value on its card, if its name is a usual one for that.
func setFact(r *run.Run, name, value string) bool {
	number := units.NumberIn(strings.TrimRight(value, " Ww"))
	switch name {
	case "gpu", "gpu-name", "gpu-type", "gpu-model":
		if number.Known() { // an index or a count
			return false
		}
		r.Hardware.GPU = value
	case "gpu-count", "num-gpus", "n-gpus":
		r.Hardware.GPUCount = reader.MeanLength(reader.Plausible(number))
	case "power-cap", "power-limit", "power-limit-w":
		r.Hardware.PowerLimitW = reader.Plausible(number)
	case "driver", "driver-version":
		r.Hardware.Driver = value
	case "engine", "framework":
		r.Engine.Name = cmp.Or(map[string]string{"sgl": "sglang"}[value], value)
	case "vllm-ver", "vllm-version", "sglang-ver", "sglang-version":
		engine, _, _ := strings.Cut(name, "-")
		r.Engine.Name = cmp.Or(r.Engine.Name, engine)
		if !strings.EqualFold(r.Engine.Name, engine) {
			return false
		}
		r.Engine.Version = value
	case "engine-version", "framework-version":
		r.Engine.Version = value
	case "quant", "quantization":
		r.Engine.Quantization = value
	case "image", "docker-image":
		r.Engine.Build = value
	default:
		return false
	}
	return true
}
