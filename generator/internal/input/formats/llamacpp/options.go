package llamacpp

import (
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// A llamaOption is a column of llama.cpp's benchmarks that holds a setting.
type llamaOption struct {
	flag    string
	columns []string // its names in JSON and CSV, and in Markdown
	// value rewrites the column as the flag takes it; "" leaves the flag out.
	value func(string) string
}

var llamaOptions = []llamaOption{
	{"attention-max-batch", []string{"attn_max_batch", "amb"}, reader.Unless("0")},
	{"batch-size", []string{"n_batch"}, reader.Verbatim},
	{"cache-type-k", []string{"type_k"}, reader.Verbatim},
	{"cache-type-v", []string{"type_v"}, reader.Verbatim},
	{"cpu-mask", []string{"cpu_mask"}, reader.Unless("0x0")},
	{"cpu-strict", []string{"cpu_strict"}, switchValue("", "1")},
	{"ctx-size", []string{"n_kv_max", "n_ctx"}, reader.Verbatim},
	{"device", []string{"devices", "dev"}, reader.Unless("auto")},
	{"direct-io", []string{"use_direct_io", "dio"}, switchValue("false", "true")},
	{"embeddings", []string{"embeddings", "embd"}, switchValue("", "true")},
	{"fit-ctx", []string{"fit_min_ctx", "fitc"}, reader.Unless("0")},
	{"fit-target", []string{"fit_target", "fitt"}, reader.Unless("0")},
	{"flash-attn", []string{"flash_attn", "fa"}, switchValue("off", "on")},
	{"fused-moe", []string{"fused_moe", "fmoe"}, switchValue("false", "true")},
	{"lazy-mode", []string{"lazy_mode", "lzm"}, reader.Verbatim},
	{"load-mode", []string{"load_mode", "lm"}, reader.Verbatim},
	{"main-gpu", []string{"main_gpu"}, reader.Verbatim},
	{"mla-use", []string{"mla_attn", "mla"}, reader.Verbatim},
	{"mmap", []string{"use_mmap", "mmap"}, switchValue("false", "true")},
	{"n-cpu-moe", []string{"n_cpu_moe", "ncmoe"}, reader.Verbatim},
	{"n-gpu-layers", []string{"n_gpu_layers", "ngl"}, reader.Verbatim},
	{"no-host", []string{"no_host", "noh"}, switchValue("", "true")},
	{"kv-offload", []string{"no_kv_offload", "nkvo"}, switchValue("true", "false")},
	{"op-offload", []string{"no_op_offload", "nopo"}, switchValue("true", "false")},
	{"override-tensor", []string{"tensor_buft_overrides", "ot"}, reader.Unless("none")},
	{"poll", []string{"poll"}, reader.Verbatim},
	{"repack", []string{"repack"}, switchValue("false", "true")},
	{"run-time-repack", []string{"rtr"}, switchValue("false", "true")},
	{"split-mode", []string{"split_mode", "sm"}, reader.Verbatim},
	{"tensor-split", []string{"tensor_split", "ts"}, reader.Unless("0")},
	{"threads", []string{"n_threads", "threads"}, reader.Verbatim},
	{"threads-batch", []string{"n_threads_batch"}, reader.Verbatim},
	{"ubatch-size", []string{"n_ubatch"}, reader.Verbatim},
}

// switchValue spells a switch in one way, whether the build and the format
// wrote it as a boolean or as a number.
func switchValue(off, on string) func(string) string {
	return func(value string) string {
		switch strings.ToLower(value) {
		case "0", "false":
			return off
		case "1", "true":
			return on
		case "-1":
			return "auto"
		}
		return value
	}
}

// outcomeColumn matches a column that a fork or a person added about a row's
// result. It differs from row to row of one setup.
var outcomeColumn = regexp.MustCompile(`t/s|tok/s|%|^(avg|stddev|samples)_|\b(speed-?up|change|delta|diff|gain|ratio|vs|notes?|comments?)\b`)

// llamaSettings returns the settings in a row. The second result has the
// columns that are neither those nor among the given ones: a fork's own
// settings, which tell setups apart but are not known to be fit to publish.
func llamaSettings(r reader.Row, others []string) (settings []run.Setting, unknown []string) {
	for i, name := range r.Names {
		known := slices.IndexFunc(llamaOptions, func(o llamaOption) bool { return slices.Contains(o.columns, name) })
		if known >= 0 {
			settings = reader.WithSetting(settings, llamaOptions[known].flag, llamaOptions[known].value(reader.PlainCount(r.Values[i], r.Delimiter)))
		} else if name != "" && !slices.Contains(others, name) && !outcomeColumn.MatchString(name) && (i > 0 || r.Delimiter != '|') {
			unknown = append(unknown, name+"="+r.Values[i])
		}
	}
	return settings, unknown
}
