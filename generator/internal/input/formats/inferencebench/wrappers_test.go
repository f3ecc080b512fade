package inferencebench_test

import (
	"testing"

	"benchsite/generator/internal/input/formats/readtest"
)

func TestLilBenchPlan(t *testing.T) {
	file := readtest.MustRead(t, readtest.Fixture(t, "lil-bench.json", `"concurrency_levels": [1]`, `"concurrency_levels": [1, 8]`, `"results": {`, `"plan": [
{"kind": "prefill", "requested_context": 8192, "context": null, "status": "skipped", "reason": "too long"},
{"kind": "decode", "concurrency": 1, "requested_context": 0, "context": 0, "status": "skipped", "reason": "but it was measured"},
{"kind": "decode", "concurrency": 8, "requested_context": 0, "context": 0, "status": "skipped", "reason": "above max-num-seqs 4"},
{"kind": "decode", "concurrency": 1, "requested_context": 4096, "context": 4000, "status": "skipped", "reason": "needs 9 KV tokens"}
], "results": {`))
	readtest.Equal(t, readtest.CellsOf(file), []string{
		"prefill context=8192 concurrency=1 cache=cold status=not_run reason=too long",
		"decode context=0 concurrency=1 cache=warm status=valid total_tps=90.5",
		"decode context=0 concurrency=8 cache=warm status=not_run reason=above max-num-seqs 4",
		"decode context=4000 concurrency=1 cache=warm status=over_capacity",
	})
}

func TestLilBenchServer(t *testing.T) {
	const server = `"client": {"allow_busy": true}, "summary": {"throttle_verdict": "thermal"}, "server": {"environment": {
"NCCL_P2P_LEVEL": "SYS", "VLLM_API_KEY": "hunter", "VLLM_HOST_IP": "attic", "VLLM_CACHE_ROOT": "/srv", "HOST": "attic"}, "url": `
	near := readtest.FirstRun(t, readtest.Fixture(t, "lil-bench.json", `"server": {`, server+`"http://127.0.0.1:8000", `))
	readtest.Equal(t, near.Launch.Env, map[string]string{"NCCL_P2P_LEVEL": "SYS"})
	readtest.Equal(t, len(near.Warnings), 2)

	far := readtest.FirstRun(t, readtest.Fixture(t, "lil-bench.json", `"server": {`, server+`"http://attic:8000", `))
	readtest.Equal(t, readtest.Brief(far.Hardware)+readtest.Brief(far.Launch)+far.Engine.Build, "")
}

func TestLocalMaxxingChip(t *testing.T) {
	for chip, want := range map[string]string{
		`"chipFamily": "M4", "chipVariant": "Max"`:                           "M4 Max",
		`"chipVendor": "Apple", "chipFamily": "M4", "chipVariant": "base"`:   "Apple M4",
		`"chipVendor": "Apple", "chipFamily": "M4", "chipVariant": "M4 Pro"`: "Apple M4 Pro",
	} {
		readtest.Equal(t, readtest.FirstRun(t, readtest.Fixture(t, "localmaxxing.json", `"gpuName": "Acme X1"`, chip)).Hardware.GPU, want)
	}
}
