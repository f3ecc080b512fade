package scan_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/input/formats/scan"
	"benchsite/generator/internal/input/formats/serving"
)

func TestMarkdownAsPeopleEditIt(t *testing.T) {
	const name = "llama-bench.md"
	for _, text := range []string{
		readtest.Fixture(t, name, "62.50 ±", "**62.50** ±"),
		readtest.Fixture(t, name, "± 0.25", "± 0.25 t/s (+3%)"),
		readtest.Fixture(t, name, "0.25 |\n", "0.25 |\n| ... | ... |\n"),
		strings.ReplaceAll(readtest.Fixture(t, name), "|\n", "|\\\n"),
		readtest.Fixture(t, name, "t/s |", "t/s | Speed-up |", "2.50 |", "2.50 | 1.1 |", "0.25 |", "0.25 | 1.2 |", "4.00 |", "4.00 | 1.3 |"),
	} {
		readtest.Equal(t, readtest.MustRead(t, text), readtest.MustRead(t, readtest.Fixture(t, name)))
	}
	readtest.Equal(t, readtest.StatusOf(readtest.FirstRun(t, readtest.Fixture(t, name, "62.50 ± 0.25", "OOM")).Measurements[1]), "error: no speed was recorded")
}

func TestTablesWithColumnsRemoved(t *testing.T) {
	const llama = "| Model | Backend | Test | t/s |\n|---|---|---|---|\n"
	file := readtest.MustRead(t, llama+"| tiny | CPU | pp64 | 90 |\n| tiny | CPU | both | 9 |\n\n"+llama+"| other | CPU | tg8 | 7 |\n")
	readtest.Equal(t, len(readtest.CellsOf(file)), 2)
	readtest.Equal(t, fmt.Sprint(file.Problems), `[:4:16: "test" is not a test such as pp512 or tg128 @ d4096; correct the row, or keep the tool's own output]`)

	for _, rows := range []string{"| tiny | CPU | prompt | 90 |\n", "| tiny | CPU | pp64 | 90 | 1 |\n"} {
		if file, err := formats.Read([]byte(llama + rows)); err != nil || !strings.HasPrefix(file.Skipped, "an edited llama-bench table: on line 3, ") {
			t.Errorf("error %v, skipped as %q", err, file.Skipped)
		}
	}

	r := readtest.FirstRun(t, "# Tiny-8B\n## llama-benchy results\n| test | t/s | e2e_ttft (ms) |\n| pp64 | 640 | 100 |\n| tg8 | 50 | – |\n")
	readtest.Equal(t, r.Model.Name+": "+readtest.ShapeOf(r), "Tiny-8B: prefill 1 request at 64 valid; decode 1 request at 64 valid")
}

func TestHeadingsTellSetupsApart(t *testing.T) {
	table := readtest.Fixture(t, "llama-bench.md")
	deeper := strings.NewReplacer("d4096", "d8192", "pp96", "pp97").Replace(table)
	for _, tt := range []struct{ text, want string }{
		{"# Rig\n## Stock\n" + table + "## 250 W\n" + table, "Stock|250 W"},
		{"**GPU 0:**\n" + table + "**GPU 1:**\n" + table, "GPU 0|GPU 1"},
		{"## Run 1\n" + table + "## Run 2\n" + table, "|"},
		{"## Short\n" + table + "## Long\n" + deeper, "Short|Long"},
	} {
		records := readtest.MustRead(t, tt.text).Records
		var names []string
		for _, record := range records {
			name := ""
			for _, fact := range record.Run.Extra {
				name = fact.Value
			}
			names = append(names, name)
		}
		readtest.Equal(t, strings.Join(names, "|"), tt.want)
		readtest.Equal(t, records[0].Setup == records[1].Setup, tt.want == "|")
	}
}

func TestDevicesThatLlamaBenchUsed(t *testing.T) {
	for members, want := range map[string]string{
		`"backends": "ROCm", "gpu_info": "Acme M50/M60, Acme M50/M60"`:                           "2 Acme M50/M60",
		`"cuda": true, "gpu_info": "Acme M60 / M50/Acme M60 / M50"`:                              "2 Acme M60 / M50",
		`"backends": "Vulkan", "gpu_info": "A, B, C", "devices": "Vulkan2/Vulkan0"`:              "0 C + A",
		`"backends": "CUDA", "gpu_info": "A, B", "split_mode": "none", "main_gpu": 1`:            "1 B",
		`"backends": "CUDA", "gpu_info": "A, A, A", "tensor_split": "1.00/0.00/1.00"`:            "2 A",
		`"backends": "CUDA", "gpu_info": "A, A", "tensor_split": "0.00", "devices": "CUDA7"`:     "0 ",
		`"backends": "CUDA,Vulkan", "gpu_info": "A, B", "devices": "Vulkan0"`:                    "0 ",
		`"backends": "CUDA", "gpu_info": "A", "devices": "none"`:                                 "0 ",
		`"backends": "CUDA,Vulkan", "gpu_info": "Acme X1, Acme X1 (NVIDIA)", "devices": "CUDA0"`: "0 Acme X1",
	} {
		h := readtest.FirstRun(t, `{"build_commit": "abc1234", "n_prompt": 8, "n_gen": 0, "avg_ts": 9, `+members+"}").Hardware
		readtest.Equal(t, fmt.Sprint(h.GPUCount, " ", h.GPU), want)
	}
}

func TestBenchyPrefillThatWasHardlyTimed(t *testing.T) {
	r := readtest.FirstRun(t, "|model|test|t/s|est_ppt (ms)|e2e_ttft (ms)|\n|a|pp2000|400000|5|2100|\n|a|tg8|9|||\n")
	readtest.Equal(t, readtest.StatusOf(r.Measurements[0]), "suspect: the speed counts only 5 ms of the 2,100 ms to the first token")
	readtest.Equal(t, readtest.StatusOf(r.Measurements[1]), "valid")
}

func TestHeadersInAnyCase(t *testing.T) {
	for _, name := range []string{"llama-bench.md", "llama-bench.csv", "batched-bench.md", "benchy.md", "benchy.csv"} {
		text := readtest.Fixture(t, name)
		for line := range strings.Lines(text) {
			if (scan.Readers{&llamacpp.Bench, &llamacpp.BatchedBench, &serving.Benchy}).MentionsHeader([]byte(line)) {
				readtest.Equal(t, readtest.MustRead(t, strings.Replace(text, line, strings.ToUpper(line), 1)), readtest.MustRead(t, text))
				readtest.Equal(t, readtest.MustRead(t, strings.Replace(text, line, strings.ToLower(line), 1)), readtest.MustRead(t, text))
			}
		}
	}
}
