package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/readtest"
)

const (
	benchHeader = "| model | size | params | backend | ngl | test | t/s |\n| --- | --- | --- | --- | --- | --- | --- |\n"
	sweepHeader = "| PP | TG | N_KV | T_PP s | S_PP t/s | T_TG s | S_TG t/s |\n|---|---|---|---|---|---|---|\n"
	oneCard     = "ggml_cuda_init: found 1 CUDA devices:\n  Device 0: Acme X1, compute capability 8.9, VMM: yes\n"
	noContext   = "main: error: failed to create context with model '/home/pat/Tiny-8B-Q4_0-00001-of-00002.gguf'\n"
)

func benchRow(test string, speed int) string {
	return fmt.Sprintf("| tiny 8B Q4_0 | 4 GiB | 8 B | CUDA | 99 | %s | %d.00 ± 1.00 |\n", test, speed)
}

func TestFailuresAreResults(t *testing.T) {
	const attempt = "Tiny-8B-Q4_0; attempt: failed to create context"
	row := benchRow("pp512", 900)
	for name, tt := range map[string]struct{ log, want string }{
		"before the header": {oneCard + noContext + benchHeader, attempt},
		"after the header":  {oneCard + benchHeader + noContext, attempt},
		"with no header":    {oneCard + "[\n" + noContext, attempt},
		"a newer build":     {strings.Replace(noContext, "main", "llama_bench", 1), attempt},
		"each counted once": {benchHeader + noContext + benchHeader + noContext, attempt + "; attempt: failed to create context"},
		"out of memory": {
			benchHeader + "ggml_vulkan: allocation failed: ErrorOutOfDeviceMemory\nmain: error: failed to load model 'a.gguf'\n",
			"a; attempt: failed to load model: out of memory",
		},
		"a fault after a row": {
			benchHeader + row + "/home/pat/ggml-cuda.cu:94: ROCm error\nAborted (core dumped)\n",
			"tiny 8B Q4_0; prefill 512 valid; attempt: ROCm error",
		},
		"killed": {benchHeader + row + "run.sh: line 3:  4242 Killed     llama-bench\n", "tiny 8B Q4_0; prefill 512 valid; attempt: Killed"},
		"the next model": {
			benchHeader + row + "main: error: failed to create context with model 'Big-Q8_0.gguf'\n",
			"tiny 8B Q4_0; prefill 512 valid\nBig-Q8_0; attempt: failed to create context",
		},
		"after a finished table": {
			benchHeader + row + "\nbuild: abcdef1 (7000)\n" + noContext + benchHeader, "tiny 8B Q4_0; prefill 512 valid\n" + attempt,
		},
		"the command names the cells": {
			"$ llama-bench -m a.gguf -n 0 \\\n  -d 0,4096,8192\n" + benchHeader + row + "CUDA error: out of memory\n",
			"tiny 8B Q4_0; prefill 512 valid; prefill 4608 error: CUDA error: out of memory",
		},
		"the command has several setups": {
			"$ llama-bench -m a.gguf -fa 0,1\n" + benchHeader + "Segmentation fault\n", "a; attempt: Segmentation fault",
		},
		"a remark is no failure": {benchHeader + row + "\nThe 70B gave CUDA error: out of memory\n", "tiny 8B Q4_0; prefill 512 valid"},
		"a warning is no failure": {
			benchHeader + row + "ggml_cuda_host_malloc: failed to allocate 9 MiB of pinned memory: out of memory\n", "tiny 8B Q4_0; prefill 512 valid",
		},
		"the next row of a sweep": {
			sweepHeader + "| 512 | 128 | 0 | 1 | 512 | 4 | 32 |\nmain: llama_decode() failed\n",
			"; prefill 512 valid; prefill 1024 error: llama_decode() failed; decode 0 valid; decode 512 error: llama_decode() failed",
		},
		"a batch": {
			"|PP|TG|B|N_KV|S_PP t/s|S_TG t/s|\n|8|0|1|8|9|0|\nGGML_ASSERT(n <= 4) failed\n", "; prefill 8 valid; attempt: GGML_ASSERT(n <= 4) failed",
		},
		"mlx_lm": {
			"$ mlx_lm.benchmark --model acme/Tiny\nRunning warmup..\n[METAL] Command buffer execution failed: Insufficient Memory\n",
			"acme/Tiny; attempt: Command buffer execution failed: out of memory",
		},
		"vLLM": {
			"Namespace(host='attic', model='acme/Tiny')\nStarting initial single prompt test run...\nValueError: Initial test run failed - Error: http://attic\n",
			"acme/Tiny; attempt: Initial test run failed",
		},
	} {
		t.Run(name, func(t *testing.T) { readtest.Equal(t, readtest.Outcomes(readtest.MustRead(t, tt.log)), tt.want) })
	}
}

func TestQuotedFailuresAreNoResults(t *testing.T) {
	for _, text := range []string{
		"If you see\n```\n" + noContext + "```\nlower -d.\n",
		"grep \"main: error: failed to load model '\" *.log\n",
		oneCard + "CUDA error: out of memory\n",
	} {
		if file, err := formats.Read([]byte(text)); err != nil || file.Records != nil {
			t.Errorf("%q: error %v, records %s", text, err, readtest.Outcomes(file))
		}
	}
}

func TestListedDevicesAreNotUsedDevices(t *testing.T) {
	const (
		processor = "ggml_vulkan: 0 = Acme 12-Core (RADV X) (radv) | uma: 1 | fp16: 1\n"
		card      = "ggml_vulkan: 1 = Acme X1 (RADV Y) (radv) | uma: 0 | fp16: 1\n"
		unnamed   = "  Device 0: AMD Radeon Graphics, gfx1201 (0x1201), VMM: no\n"
		graphics  = "  Device 1: AMD Radeon Graphics, gfx1036 (0x1036), VMM: no\n"
	)
	for log, want := range map[string]string{
		processor:               "1 Acme 12-Core",
		processor + card:        "1 Acme X1",
		processor + card + card: "0 Acme X1",
		card + card:             "2 Acme X1",
		card + "ggml_vulkan: 2 = Intel(R) Graphics | uma: 0\n":  "0 Acme X1 + Intel(R) Graphics",
		card + "ggml_vulkan: 2 = llvmpipe (LLVM 19) | uma: 0\n": "1 Acme X1",
		unnamed:            "0 ",
		graphics:           "1 AMD Radeon Graphics",
		oneCard + graphics: "1 Acme X1",
		processor + card + card + "load: using device Vulkan1 (Acme X1 (RADV Y)) (0000:c6:00.0) - 9 MiB free\n": "1 Acme X1",
	} {
		h := readtest.FirstRun(t, log+sweepHeader+"| 512 | 128 | 0 | 1 | 512 | 4 | 32 |\n").Hardware
		readtest.Equal(t, fmt.Sprint(h.GPUCount, " ", h.GPU), want)
	}
}
