package run

import (
	"reflect"
	"strings"
	"unsafe"
)

// Figures are the numbers of a cell. The run's footnotes say whether its
// latencies are medians or means.
//
// A row here is all that defines a stored metric: package metric reads the
// tags, and run.json, CSV, pages, diffs and queries follow. A figure whose unit
// is "%" is stored from 0 to 1. A tail takes what it leaves unsaid from the
// figure that it is a percentile of. New rows go last, as CSV keeps this order.
type Figures struct {
	TotalTPS          Number `json:"total_tps,omitzero" slug:"total" label:"Total" title:"Total speed" unit:"tok/s" decimals:"1" better:"higher"`
	PerRequestTPS     Number `json:"per_request_tps,omitzero" slug:"per-request" label:"Per request" title:"Speed per request" unit:"tok/s" decimals:"1" better:"higher"`
	TTFTMs            Number `json:"ttft_ms,omitzero" slug:"ttft" label:"TTFT" title:"Time to first token" unit:"ms" better:"lower"`
	ITLMs             Number `json:"itl_ms,omitzero" slug:"itl" label:"Time between tokens" unit:"ms" decimals:"1" better:"lower"`
	ActiveRequests    Number `json:"active_requests,omitzero" label:"Active requests" title:"Mean number of requests running" decimals:"1"`
	CompletedRequests Number `json:"completed_requests,omitzero" label:"Completed requests"`
	OutputTokens      Number `json:"output_tokens,omitzero" label:"Output tokens"`
	DurationS         Number `json:"duration_s,omitzero" label:"Duration" title:"Length of the measurement" unit:"s" decimals:"1"`
	FailedRequests    Number `json:"failed_requests,omitzero" label:"Failed requests"`
	PromptTokens      Number `json:"prompt_tokens,omitzero" label:"Prompt tokens" title:"Real mean length of one prompt"`
	TTFTP99Ms         Number `json:"ttft_p99_ms,omitzero" tail:"99" of:"ttft_ms"`
	ITLP99Ms          Number `json:"itl_p99_ms,omitzero" tail:"99" of:"itl_ms"`
	LatencyMs         Number `json:"latency_ms,omitzero" slug:"latency" label:"Request time" title:"Time for a whole request" unit:"ms" better:"lower"`
	RequestsPerS      Number `json:"requests_per_s,omitzero" behind:"total_tps" label:"Requests a second" title:"Requests completed a second" unit:"req/s" decimals:"2" better:"higher"`
	TotalTPSStddev    Number `json:"total_tps_stddev,omitzero" label:"Deviation of total" title:"Standard deviation over the tool's own repetitions" unit:"tok/s" decimals:"1"`
	PowerW            Number `json:"power_w,omitzero" slug:"power" label:"Power" title:"GPU power drawn" unit:"W" better:"lower"`
	AcceptLength      Number `json:"accept_length,omitzero" slug:"acceptance" label:"Acceptance" title:"Speculative acceptance" unit:"tokens a step" decimals:"2" better:"higher"`
	AcceptRate        Number `json:"accept_rate,omitzero" slug:"accept-rate" label:"Drafts accepted" title:"Drafted tokens accepted" unit:"%" decimals:"1" better:"higher"`
	PerRequestMeanTPS Number `json:"per_request_mean_tps,omitzero" label:"Mean per request" title:"Mean speed per request" unit:"tok/s" decimals:"1" better:"higher"`
	TTFTP90Ms         Number `json:"ttft_p90_ms,omitzero" tail:"90" of:"ttft_ms"`
	TTFTP95Ms         Number `json:"ttft_p95_ms,omitzero" tail:"95" of:"ttft_ms"`
	ITLP90Ms          Number `json:"itl_p90_ms,omitzero" tail:"90" of:"itl_ms"`
	ITLP95Ms          Number `json:"itl_p95_ms,omitzero" tail:"95" of:"itl_ms"`
	LatencyP90Ms      Number `json:"latency_p90_ms,omitzero" tail:"90" of:"latency_ms"`
	LatencyP95Ms      Number `json:"latency_p95_ms,omitzero" tail:"95" of:"latency_ms"`
	LatencyP99Ms      Number `json:"latency_p99_ms,omitzero" tail:"99" of:"latency_ms"`
	PeakMemoryGB      Number `json:"peak_memory_gb,omitzero" label:"Peak memory" title:"Peak memory in use on the GPUs" unit:"GB" decimals:"1" better:"lower"`
	PeakTemperatureC  Number `json:"peak_temperature_c,omitzero" label:"Peak temperature" title:"Temperature of the hottest GPU" unit:"°C" better:"lower"`
	ClockMHz          Number `json:"clock_mhz,omitzero" label:"GPU clock" title:"Mean clock of the slowest GPU" unit:"MHz" better:"higher"`
	ThrottledShare    Number `json:"throttled_share,omitzero" label:"Throttled" title:"Time that a GPU was slowed by heat" unit:"%" better:"lower"`
	CombinedTPS       Number `json:"combined_tps,omitzero" behind:"total_tps" slug:"combined" label:"Combined" title:"Speed of prompt and output together" unit:"tok/s" decimals:"1" better:"higher"`
	TTFTMeanMs        Number `json:"ttft_mean_ms,omitzero" behind:"ttft_ms" slug:"ttft-mean" label:"Mean TTFT" title:"Mean time to first token" unit:"ms" better:"lower"`
	ITLMeanMs         Number `json:"itl_mean_ms,omitzero" behind:"itl_ms" slug:"itl-mean" label:"Mean time between tokens" unit:"ms" decimals:"1" better:"lower"`
	LatencyMeanMs     Number `json:"latency_mean_ms,omitzero" behind:"latency_ms" slug:"latency-mean" label:"Mean request time" title:"Mean time for a whole request" unit:"ms" better:"lower"`
	GapP99Ms          Number `json:"gap_p99_ms,omitzero" behind:"itl_ms" slug:"gap-p99" label:"Gap p99" title:"Time between chunks, 99th percentile" unit:"ms" decimals:"1" better:"lower"`
	OtherCPUShare     Number `json:"other_cpu_share,omitzero" label:"Other programs" title:"Share of the processors that other programs used" unit:"%"`
}

// A Figure is one field of [Figures].
type Figure struct {
	Name   string // as in run.json and CSV
	Tag    reflect.StructTag
	offset uintptr
}

// Field returns the figure's place among the figures of a cell.
func (f Figure) Field(figures *Figures) *Number {
	// Every field is a Number. Going through package reflect took a twentieth of a build.
	return (*Number)(unsafe.Add(unsafe.Pointer(figures), f.offset))
}

// AllFigures lists the fields of [Figures] in order.
var AllFigures = func() (all []Figure) {
	for field := range reflect.TypeFor[Figures]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		all = append(all, Figure{name, field.Tag, field.Offset})
	}
	return all
}()
