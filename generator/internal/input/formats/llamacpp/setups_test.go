package llamacpp_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
)

const header = "| model | size | params | backend | dev | test | t/s |\n|---|---|---|---|---|---|---|\n"

func row(backend, device string) string {
	return fmt.Sprintf("| tiny 8B Q4_0 | 4 GiB | 8 B | %s | %s | tg128 | 30.00 ± 1.00 |\n", backend, device)
}

func timings(prompt, speed int) string {
	return fmt.Sprintf("prompt eval time = 1.00 ms / %d tokens ( 1.00 ms per token, 900.00 tokens per second)\n", prompt) +
		fmt.Sprintf("       eval time = 1.00 ms / 100 runs ( 1.00 ms per token, %d.00 tokens per second)\n", speed)
}

func speeds(t *testing.T, text string) (all []string) {
	t.Helper()
	for _, record := range readtest.MustRead(t, text).Records {
		for _, m := range record.Run.Measurements {
			all = append(all, fmt.Sprint(m.Phase, " ", m.Context, " ", m.TotalTPS, " ", m.Status))
		}
	}
	return all
}

func TestEachBackendHasItsOwnDevices(t *testing.T) {
	const (
		cuda   = "ggml_cuda_init: found 1 CUDA devices:\n  Device 0: Acme X1, compute capability 8.9, VMM: yes\n"
		vulkan = "ggml_vulkan: Found 1 Vulkan devices:\nggml_vulkan: 0 = Bolt B2 (radv) | uma: 0 | fp16: 1\n"
		rpc    = "$ llama-bench --rpc 192.0.2.1:50052\n"
	)
	for _, tt := range []struct{ log, backend, device, want string }{
		{cuda + vulkan, "CUDA,Vulkan", "CUDA0", "1 Acme X1"},
		{cuda + vulkan, "CUDA,Vulkan", "Vulkan0", "1 Bolt B2"},
		{cuda + vulkan, "CUDA,Vulkan", "auto", "0 Acme X1 + Bolt B2"},
		{cuda + vulkan, "CUDA", "auto", "1 Acme X1"},
		{cuda + cuda, "CUDA,RPC", "auto", "1 Acme X1"},
		{cuda, "CUDA,Vulkan", "Vulkan0", "0 "},
		{cuda, "CUDA,RPC", "CUDA0/RPC0", "0 "},
		{rpc + cuda, "CUDA,RPC", "auto", "0 "},
		{rpc + cuda, "CUDA,RPC", "CUDA0", "1 Acme X1"},
	} {
		h := readtest.FirstRun(t, tt.log+header+row(tt.backend, tt.device)).Hardware
		readtest.Equal(t, fmt.Sprint(h.GPUCount, " ", h.GPU), tt.want)
	}
}

func TestOuterBarsAreOptional(t *testing.T) {
	whole := row("CPU", "none")
	for _, text := range []string{header + whole[1:], header + strings.Trim(whole, "|\n") + "\n", header[1:] + whole} {
		readtest.Equal(t, speeds(t, text), []string{"decode 0 30 valid"})
	}
}

func TestDraftTimingsAreNotTheResult(t *testing.T) {
	const together = "encoded 300 tokens in 0.500 seconds, speed: 600.000 t/s\ndecoded 400 tokens in 32.000 seconds, speed: 12.500 t/s\n"
	parts := "\ndraft:\n\n" + timings(500, 100) + "\ntarget:\n\n" + timings(1000, 7)
	readtest.Equal(t, speeds(t, together+parts), []string{"prefill 300 600 valid", "decode 300 12.5 valid"})
	file, err := formats.Read([]byte(parts))
	if err != nil || file.Records != nil || file.Cure == "" {
		t.Errorf("the parts alone give %+v, %v", file, err)
	}
}

func TestASlotMayBeReleasedBeforeItsTimings(t *testing.T) {
	const (
		start   = "slot launch_slot_: id 0 | task 1 | processing task\n"
		release = "slot release: id 0 | task 1 | stop processing: n_past = 8099, truncated = 0\n"
	)
	for _, log := range []string{start + timings(60, 40) + release, start + release + timings(60, 40)} {
		readtest.Equal(t, speeds(t, log), []string{"decode 8000 40 valid"})
	}
}

func TestAModelFromTheHub(t *testing.T) {
	r := readtest.FirstRun(t, "srv load_model: loading model 'acme/Tiny-8B-GGUF:Q4_K_M'\n"+timings(9, 30))
	if !strings.Contains(r.Model.Name, "Tiny-8B") || r.Engine.Quantization != "Q4_K_M" {
		t.Errorf("got %q in %q", r.Model.Name, r.Engine.Quantization)
	}
}
