package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats/llamacpp"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
	"benchsite/generator/internal/model/run"
)

// labelledSpeeds writes each setup's label and the median speed of its first cells.
func labelledSpeeds(file reader.File) string {
	var setups, lines []string
	labels, cells := map[string]string{}, map[string][]run.Measurement{}
	for _, r := range file.Records {
		if cells[r.Setup] == nil {
			setups = append(setups, r.Setup)
		}
		labels[r.Setup], cells[r.Setup] = r.Run.Label, append(cells[r.Setup], r.Run.Measurements[0])
	}
	for _, setup := range setups {
		lines = append(lines, fmt.Sprint(labels[setup], " ", run.Combine(cells[setup]).TotalTPS))
	}
	return strings.Join(lines, "|")
}

func TestLabelsTellSetupsApart(t *testing.T) {
	slow, fast := benchHeader+benchRow("pp512", 200), benchHeader+benchRow("pp512", 600)
	for _, tt := range []struct{ first, second, want string }{
		{"Before the patch:", "After the patch:", "Before the patch 200|After the patch 600"},
		{"", "with the patch", " 200|with the patch 600"},
		{"**Stock**", "**250 W**", "Stock 200|250 W 600"},
		{"<details><summary><b>main</b></summary>", "</details>\n<details>\n<summary>PR</summary>", "main 200|PR 600"},
		{"Stock\n\nResults:", "Tuned\n\nResults:", "Stock 200|Tuned 600"},
		{"Stock:\n```\n$ llama-bench -m a\n" + oneCard, "```\nTuned:\n```\n$ llama-bench -m a\n" + oneCard, "Stock 200|Tuned 600"},
		{"pat@attic:~$ llama-bench -m a --numa isolate", "pat@attic:~$ llama-bench -m a --numa distribute", "--numa isolate 200|--numa distribute 600"},
		{"## Old\nbuild: 1111111 (6000)", "## New\nbuild: 2222222 (7000)", "Old 200|New 600"},
		{"main:", "main with the patch", "main 200|main with the patch 600"},
		{"version 1.2", "version 1.3", "version 1.2 200|version 1.3 600"},
		{"- Modes\n  - eager", "  - graphs", "eager 200|graphs 600"},
		{"flash_attn: off\n```", "```\nflash_attn: on\n\n```", "flash_attn: off 200|flash_attn: on 600"},
		{"A | CUDA | 250 W\n```", "```\nB | CUDA | 250 W\n```", "A | CUDA | 250 W 200|B | CUDA | 250 W 600"},
		{"llama-bench -m a \\\n  --numa isolate \\\n  -r 3", "llama-bench -m a \\\n  --numa distribute \\\n  -r 3", "--numa isolate 200|--numa distribute 600"},
		{"llama-server\nbench --url http://10.0.0.1:1", "vllm serve\nbench --url http://10.0.0.2:2", "llama-server 200|vllm serve 600"},
		{"export A=1\ncd a\nmake\n./go", "export A=2\ncd a\nmake\n./go", "export A=1 200|export A=2 600"},
		{"flash_attn: off", "flash_attn: on", "flash_attn: off 200|flash_attn: on 600"},
		{"power_limit: 200W", "power_limit: 300W", "power_limit: 200W 200|power_limit: 300W 600"},
		{"", "OK now undervolted", " 200|log 2 600"},
		{"host_name: attic", "host_name: cellar", " 200|log 2 600"},
		{"load_backend: loaded the backend from libggml-haswell.so", "load_backend: loaded the backend from libggml-icelake.so", " 200|log 2 600"},

		{"start_time: 1767225600", "real\t0m12s\nstart_time: 1767225700", " 400"},
		{"", "", " 400"},
		{"vllm serve a \\\n  --seed 1", "vllm serve a \\\n  --seed 2", " 400"},
		{"", "pat@attic:~/llm$", " 400"},
		{"Results:", "", " 400"},
		{"Some words first.\nRun 1 of 2:", "Run 2 of 2:", " 400"},
		{"=== Mon Jan  5 10:00:01 UTC 2026 ===", "real\t0m12s\nDone.\n=== Mon Jan  5 10:03:00 UTC 2026 ===", " 400"},
		{"load_backend: took 3 ms", "load_backend: took 4 ms", " 400"},
		{"$ llama-bench -m a | tee 1.log", "$ llama-bench -m a | tee 2.log", " 400"},
	} {
		readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, tt.first+"\n"+slow+"\n"+tt.second+"\n"+fast)), tt.want)
	}
	decode := benchHeader + benchRow("tg128", 9)
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, "## 3090\n"+slow+"## 3060\n"+decode)), "3090 200|3060 9")
	for _, text := range []string{
		"## Stock\nPrefill:\n" + slow + "Decode:\n" + decode + "## Tuned\nPrefill:\n" + fast + "Decode:\n" + decode,
		"Stock\nPrefill:\n" + slow + "Decode:\n" + decode + "Tuned\nPrefill:\n" + fast + "Decode:\n" + decode,
	} {
		var labels []string
		for _, r := range readtest.MustRead(t, text).Records {
			labels = append(labels, r.Run.Label)
		}
		readtest.Equal(t, labels, []string{"Stock", "Stock", "Tuned", "Tuned"})
	}
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, "Before:\n"+slow+"\nAfter:\n"+benchRow("pp512", 600))), "Before 200|After 600")
}

func TestLabelsTellConsoleBlocksApart(t *testing.T) {
	block, _, _ := strings.Cut(readtest.Fixture(t, "serving-console.txt"), "$ python3")
	faster := strings.Replace(block, "160.00", "320.00", 1)
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, "Eager:\n"+block+"Graphs:\n"+faster)), "Eager 160|Graphs 320")
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, block+faster)), " 240")
}

func TestLabelsTellJSONApart(t *testing.T) {
	row := func(speed int) string {
		return fmt.Sprintf(`{"build_commit": "abc1234", "model_type": "tiny", "n_prompt": 0, "n_gen": 128, "avg_ts": %d, "stddev_ts": 0}`+"\n", speed)
	}
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, "Stock:\n"+row(20)+"Tuned:\n"+row(60))), "Stock 20|Tuned 60")
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, "Run 1:\n"+row(20)+"Run 2:\n"+row(60))), " 40")
}

func TestBuildLinesGoToTheirTables(t *testing.T) {
	for layout, want := range map[string]string{"T1T2": "b10 b20", "1T2T": "b10 b20", "#1T#2T": "b10 b20", "T#2T": " b20", "T1#2T": "b10 b20", "1TT": "b10 b10", "TT2": " b20"} {
		text := strings.NewReplacer("T", benchHeader+benchRow("pp512", 9), "#", "## Next\n", "1", "build: aaaaaaa (10)\n", "2", "build: bbbbbbb (20)\n").Replace(layout)
		records := readtest.MustRead(t, text).Records
		readtest.Equal(t, layout+records[0].Run.Engine.Version+" "+records[1].Run.Engine.Version, layout+want)
	}
}

func TestFactsOfATable(t *testing.T) {
	readtest.Equal(t, readtest.FirstRun(t, oneCard+benchHeader+strings.Replace(benchRow("pp512", 9), "CUDA", "CPU", 1)).Hardware.GPU, "")
	readtest.Equal(t, readtest.FirstRun(t, strings.Replace(benchHeader, "ngl", "fmoe", 1)+benchRow("pp512", 9)).Engine.Name, "ik_llama.cpp")
	for _, tt := range []struct{ name, label, want string }{
		{"Tiny-BF16-8B-Q4_K_M", "", "Q4_K_M"},
		{"Tiny-Q8_0", "tiny 8B Q4_K - Medium", "Q4_K_M"},
		{"Tiny-UD-Q4_K_XL", "tiny 8B Q4_K - Medium", "UD-Q4_K_XL"},
		{"Tiny-UD-Q8_K_XL", "tiny 8B Q4_0", "Q4_0"},
		{"Tiny-Q6_K_L", "tiny 8B Q6_K", "Q6_K_L"},
		{"Tiny-Q5_K_S", "tiny 8B Q5_K - Medium (guessed)", "Q5_K_S"},
		{"", "tiny 8B Q2_K - Medium", "Q2_K"},
		{"", "tiny 8B IQ3_S mix - 3.66 bpw", "IQ3_M"},
	} {
		readtest.Equal(t, llamacpp.QuantizationOf(tt.name, tt.label), tt.want)
	}
}

func TestStrayLinesWithBars(t *testing.T) {
	strays := []string{
		"| ==== note from the loader | | | | | | |\n", "| a note |\n", "| pp512 | 200 |\n", "| a | b | c | d | e | f | g | h | i |\n",
		"| 30%  45C  P8 | 1MiB / 24576MiB | 0% Default |\n", "ggml_vulkan: 0 = A | uma: 0 | b | c | d | e | f | g | h\n",
	}
	for header, rows := range map[string][2]string{
		benchHeader: {benchRow("pp512", 9), benchRow("tg128", 9)},
		sweepHeader: {"| 512 | 128 | 0 | 1 | 512 | 4 | 32 |\n", "| 512 | 128 | 512 | 1 | 512 | 4 | 32 |\n"},
	} {
		for _, stray := range strays {
			readtest.Equal(t, readtest.CellsOf(readtest.MustRead(t, header+rows[0]+stray+rows[1]+stray)), readtest.CellsOf(readtest.MustRead(t, header+rows[0]+rows[1])))
		}
	}
	file := readtest.MustRead(t, benchHeader+benchRow("pp512", 9)+benchRow("mean", 9))
	readtest.Equal(t, fmt.Sprint(file.Problems), "[:4:1: this row names no test; complete or remove it]")

	joined := strings.Replace(sweepHeader, "\n", " ", 1) + "| 512 | 128 | 0 | 1 | 512 | 4 | 32 |\n"
	readtest.Equal(t, readtest.Outcomes(readtest.MustRead(t, joined)), "; prefill 512 valid; decode 0 valid")
}

func TestAnyLineKeepsBlocksApart(t *testing.T) {
	for _, name := range []string{"llama-bench.md", "batched-bench.md", "sweep-bench.md", "benchy.md", "llama-server.log", "mlx-benchmark.txt", "mlx-generate.txt", "ollama.txt"} {
		block := readtest.Fixture(t, name)
		for _, line := range []string{"zorp", "set X=1", "$ sudo cpupower frequency-set -g performance", "Then I moved the card to the other slot.", "换了显卡"} {
			records := readtest.MustRead(t, block+"\n"+line+"\n"+block).Records
			if records[0].Setup == records[len(records)-1].Setup {
				t.Errorf("%s: %q parts nothing", name, line)
			}
		}
	}
}
