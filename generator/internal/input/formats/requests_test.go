package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"benchsite/generator/internal/input/formats"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/readtest"
)

func llamaLines(prompt, output, speed int) string {
	return fmt.Sprintf("prompt eval time = 1.00 ms / %d tokens ( 1.00 ms per token, 900.00 tokens per second)\n", prompt) +
		fmt.Sprintf("       eval time = 1.00 ms / %d runs   ( 1.00 ms per token, %d.00 tokens per second)\n", output, speed)
}

func ollamaLines(prompt, promptSpeed, speed int) string {
	return fmt.Sprintf("total duration: 5s\nprompt eval count: %d token(s)\nprompt eval rate: %d.00 tokens/s\neval count: 99 token(s)\neval rate: %d.00 tokens/s\n", prompt, promptSpeed, speed)
}

func TestSingleRequests(t *testing.T) {
	const (
		overlap = "suspect: another request ran at the same time"
		cached  = "suspect: the prompt seems to have been cached, and cached tokens are counted but not timed"
	)
	slot := func(n int, what string) string { return fmt.Sprintf("slot x: id %d | task 1 | %s\n", n, what) }
	load := func(path string) string {
		return "srv load_model: loading model '" + path + "'\nsrv x: all slots are idle\n"
	}
	reply := func(second float64) string {
		return fmt.Sprintf(`{"created_at": "2026-03-04T05:06:%04.1fZ", "eval_count": 99, "eval_duration": 4e9}`+"\n", second)
	}
	for name, tt := range map[string]struct{ log, want string }{
		"long enough":    {llamaLines(256, 16, 30), "; prefill 256 valid; decode 256 valid"},
		"a short prompt": {llamaLines(255, 16, 30), "; decode 0 valid"},
		"a short reply":  {llamaLines(256, 15, 30), "; prefill 256 valid"},
		"decimal commas": {strings.ReplaceAll(llamaLines(256, 16, 30), ".", ","), "; prefill 256 valid; decode 256 valid"},
		"slots that overlap": {
			slot(0, "processing task") + slot(1, "processing task") + slot(0, "") + llamaLines(9, 99, 30) + slot(1, "") + llamaLines(300, 9, 30),
			"; prefill 300 " + overlap + "; decode 0 " + overlap,
		},
		"a cancelled request is over": {
			slot(0, "processing task") + slot(0, "stop processing") + slot(1, "processing task") + llamaLines(9, 99, 30), "; decode 0 valid",
		},
		"a server that is started again": {
			load("idle.gguf") + load("a.gguf") + llamaLines(9, 99, 30) + load("b.gguf") + llamaLines(9, 99, 30), "a; decode 0 valid\nb; decode 0 valid",
		},
		"models with no name": {load("/x/1") + llamaLines(9, 99, 30) + load("/x/2") + llamaLines(9, 99, 30), "; decode 0 valid\n; decode 0 valid"},
		"a router": {
			"[4001] loading model 'a.gguf'\n[4002] loading model 'b.gguf'\n[4001] " + strings.ReplaceAll(llamaLines(9, 99, 30), "\n ", "\n[4001] "), "a; decode 0 valid",
		},
		"replies that overlap":       {reply(10.5) + reply(12.5), "; decode 0 " + overlap},
		"replies in turn":            {reply(10.5) + reply(14.6), "; decode 0 valid"},
		"a prompt that took no time": {ollamaLines(2000, 50000, 30), "; prefill 2000 " + cached + "; decode 2000 valid"},
		"a chat that grows": {
			ollamaLines(1000, 500, 30) + ollamaLines(2000, 4000, 30), "; prefill 1000 valid; prefill 2000 " + cached + "; decode 1000 valid; decode 2000 valid",
		},
		"a second turn": {
			ollamaLines(1000, 500, 30) + ollamaLines(2200, 1100, 30), "; prefill 1000 valid; prefill 2200 " + cached + "; decode 1000 valid; decode 2200 valid",
		},
		"no count beside a count is cold": {
			ollamaLines(4000, 1900, 4) + strings.Replace(ollamaLines(4000, 20, 4), "prompt eval rate", "prompt eval cached: 3990 token(s)\nprompt eval rate", 1), "; prefill 4000 valid; decode 4000 valid",
		},
		"a cache that is counted": {strings.Replace(ollamaLines(2000, 20, 30), "prompt eval rate", "prompt eval cached: 1990 token(s)\nprompt eval rate", 1), "; decode 2000 valid"},
	} {
		t.Run(name, func(t *testing.T) {
			file := readtest.MustRead(t, tt.log)
			readtest.Equal(t, readtest.Outcomes(file), tt.want)
			readtest.Equal(t, file.Records[0].Timer >= reader.Console, true)
		})
	}
}

func TestCaptionsOfRequests(t *testing.T) {
	const brief = "It is hunter2.\nHere is more:\n"
	reply := "A password such as hunter2 is easy to guess, so choose another.\n## Why\n" + brief
	slow, fast := ollamaLines(9, 9, 20), ollamaLines(9, 9, 60)
	fenced := func(text string) string { return "```\n" + text + "```\n" }
	chat := func(flash string) string {
		return `C:\a>set FLASH=` + flash + "\n" + `C:\a>ollama run a --verbose` + "\n>>> hunter2\n" + brief
	}
	card := func(name string) string { return "ggml_vulkan: Using " + name + " | uma: 0\n" }
	mlx := func(speed int) string { return fmt.Sprintf("Generation: 256 tokens, %d.000 tokens-per-sec\n", speed) }
	json := func(speed int) string {
		return fmt.Sprintf(`{"response": "hunter%d", "eval_count": %d, "eval_duration": 1e9}`+"\n", speed, speed)
	}
	for text, want := range map[string]string{
		"## A\n$ ./main\n" + llamaLines(9, 99, 20) + "## B\n$ ./main\nout of memory\n## C\n$ ./main\n" + llamaLines(9, 99, 60): "A 20|C 60",
		"Prompt: hunter2\n" + json(20) + "Prompt: hunter3\n" + json(60):                                                        " 20| 60",
		"Stock:\n" + json(20) + "Tuned:\n" + json(60):                                                                          "Stock 20|Tuned 60",
		"$ curl x -d hunter2\n" + json(20) + "$ curl x -d hunter3\n" + json(60):                                                " 20| 60",
		"flash_attn: off\n" + slow + "flash_attn: on\n" + fast:                                                                 "flash_attn: off 20|flash_attn: on 60",
		json(20) + json(60):                                                                     " 40",
		"Before:\n" + slow + "After:\n" + fast:                                                  "Before 20|After 60",
		"## Mac\n" + fenced(reply+slow) + "## PC\n" + fenced(reply+fast):                        "Mac 20|PC 60",
		"I tried two.\nOn the Mac:\n" + fenced(slow) + "Slow, so.\nOn the PC:\n" + fenced(fast): "On the Mac 20|On the PC 60",
		"no card\n" + slow + "with a card\n" + fast:                                             "no card 20|with a card 60",
		"kv_type: f16\n" + fenced(slow) + "kv_type: q8_0\n" + fenced(fast):                      "kv_type: f16 20|kv_type: q8_0 60",
		"With {k: 1}:\n" + fenced(slow) + "With {k: 3}:\n" + fenced(fast):                       "With {k: 1} 20|With {k: 3} 60",
		chat("1") + slow + ">>> /bye\n" + chat("0") + fast:                                      "set FLASH=1 20|set FLASH=0 60",
		">>> hunter2\n" + brief + slow + ">>> /set nothink\n>>> hunter2\n" + brief + fast:       " 20|/set nothink 60",
		card("A") + llamaLines(9, 99, 20) + card("A") + card("B") + llamaLines(9, 99, 60):       "A 20|A + B 60",
		chat("1") + slow + ">>> Send a message (/? for help)\n" + chat("0") + fast:              "set FLASH=1 20|set FLASH=0 60",
		"No draft: " + mlx(20) + "Draft: " + mlx(60):                                            "No draft 20|Draft 60",
		"Theirs:\n" + slow + "Ours:\n" + mlx(60):                                                "Theirs 20|Ours 60",
		"$ KEY=hunter2 ollama serve\n" + reply + slow + "$ ollama serve\n" + reply + fast:       "KEY 20| 60",
		slow + brief + fast: " 20| 60",
		"hunter2\n" + reply + slow + "hunter3\n" + reply + fast:                                   " 20| 60",
		"$ ollama run a\n" + reply + slow + "$ ollama run b\n" + reply + fast:                     " 20| 60",
		"$ ollama run a --verbose\n" + reply + slow + "$ ollama run --verbose b\n" + reply + fast: " 20| 60",

		"Log start\n" + llamaLines(9, 99, 20) + "Log end\nLog start\n" + llamaLines(9, 99, 60):                  " 40",
		"Request 1\n" + json(20) + "Request 2\n100 9 --:--:-- 0:00:04\n" + json(60):                             " 40",
		"Run 1:\n" + slow + "Run 2:\n" + fast:                                                                   " 40",
		"Model: a:8b\n" + reply + slow + strings.Replace(reply, "easy", "quick", 1) + fast:                      " 40",
		chat("1") + slow + ">>> again\nSure\n" + fast:                                                           " 40",
		"$ export A=1\n$ ollama run a 'hunter 2'\n" + brief + slow + "$ ollama run a 'hunter 3'\nSure\n" + fast: " 40",
	} {
		file := readtest.MustRead(t, text)
		readtest.Equal(t, labelledSpeeds(file), want)
		if published := strings.ToLower(readtest.Brief(file.Records)); strings.Contains(published, "hunter") {
			t.Errorf("a reply is published: %s", published)
		}
	}
}
func TestARestartWithOtherOptionsIsAnotherSetup(t *testing.T) {
	const reply = "\nA reply\nof two lines\n"
	loading := func(line string) string {
		return "llama_model_loader: loaded meta data with 1 tensors from a.gguf\n" + line
	}
	for _, tt := range []struct{ first, second, want string }{
		{"$ llama-cli -m a.gguf -ngl 0", "$ llama-cli -m a.gguf -ngl 99", "-ngl 0 20|-ngl 99 60"},
		{"$ llama-cli -m a.gguf -p 'Hi there' > 1.log", "$ llama-cli -m a.gguf -p Bye -n 99 > 2.log", " 40"},
		{loading("load_tensors: offloaded 9/33 layers to GPU"), loading("load_tensors: offloaded 33/33 layers to GPU"), " 20| 60"},
		{loading("llama_kv_cache: size = 2 MiB, K (f16): 1 MiB, V (f16): 1 MiB"), loading("llama_kv_cache: size = 2 MiB, K (q8_0): 1 MiB, V (f16): 1 MiB"), " 20| 60"},
	} {
		readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, tt.first+reply+llamaLines(9, 99, 20)+tt.second+reply+llamaLines(9, 99, 60))), tt.want)
	}
	records := readtest.MustRead(t, "$ llama-cli -m a.gguf"+reply+llamaLines(9, 99, 20)+"$ llama-cli -m b.gguf"+reply+llamaLines(9, 99, 60)).Records
	readtest.Equal(t, records[0].Run.Model.Name+records[1].Run.Model.Name, "ab")
}

func TestALongLogIsNoError(t *testing.T) {
	r := readtest.FirstRun(t, numbered(strings.Replace(llamaLines(1, 99, 30), "/ 1 ", "/ %d00 ", 1), "", reader.MaxRows+1))
	readtest.Equal(t, r.Warnings[0], "Only the file's first 500 requests are shown.")
}

func TestADamagedReplyIsNoError(t *testing.T) {
	const good, bad = `{"eval_count": 99, "eval_duration": 4e9}` + "\n", `{"eval_count": "many", "eval_duration": 4e9}` + "\n"
	file := readtest.MustRead(t, good+bad)
	readtest.Equal(t, readtest.Outcomes(file)+fmt.Sprint(" ", file.Problems[0].Line), "; decode 0 valid 2")
	if file, err := formats.Read([]byte(bad)); err != nil || !strings.Contains(file.Skipped, `"eval_count" is not`) {
		t.Errorf("error %v, skipped as %q", err, file.Skipped)
	}
}

func TestMLXBenchmark(t *testing.T) {
	trial := func(name string, speed int) string {
		return fmt.Sprintf("%s: prompt_tps=%d.000, generation_tps=9.000, peak_memory=1.000\n", name, speed)
	}
	m := readtest.FirstRun(t, "Timing with prompt_tokens=64 and generation_tokens=8.\n"+trial("Trial 1", 10)+trial("Trial 2", 20)+trial("Trial 3", 90)+trial("Averages", 40)).Measurements[0]
	readtest.Equal(t, fmt.Sprint(m.Context, m.Concurrency, m.TotalTPS, len(m.Repeats)), "64 1 20 3")

	m = readtest.FirstRun(t, "mlx_lm.benchmark --model a -b 4\n"+trial("Averages", 40)).Measurements[0]
	readtest.Equal(t, fmt.Sprint(m.Context, m.Concurrency, m.TotalTPS, m.ReplyLength), "512 4 40 1024")

	text := "mlx_lm.benchmark --model a\nH100\n" + trial("Pre", 10) + trial("Post: Averages", 20) + "B200\n" + trial("Pre", 30) + trial("Post", 40)
	readtest.Equal(t, labelledSpeeds(readtest.MustRead(t, text)), "Pre, H100 10|Post, H100 20|Pre, B200 30|Post, B200 40")
}

func TestOllamasBenchIsNamed(t *testing.T) {
	file, err := formats.Read([]byte("BenchmarkModel/name=a:4b/step=generate 1 10000000.00 ns/token 100.00 token/sec\n"))
	if err != nil || !strings.Contains(file.Cure, "-format csv") {
		t.Errorf("error %v, cure %q", err, file.Cure)
	}
}
