package catalog

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"benchsite/generator/internal/base/lists"
)

func variants(c *Catalog) string {
	var all []string
	for _, r := range c.Runs {
		all = append(all, fmt.Sprintf("%s:%d", r.Variant, len(r.Measurements)))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

// readBack exports a catalog's runs and loads the export.
func readBack(t *testing.T, c *Catalog) *Catalog {
	t.Helper()
	stored, err := json.Marshal(map[string]any{"schema": 1, "runs": c.Runs})
	if err != nil {
		t.Fatal(err)
	}
	return files{"export-2.json": string(stored)}.load(t)
}

func TestNamesThatCellsExplain(t *testing.T) {
	// Each file is "NAME INPUT CONCURRENCY", with 128 tokens out and 10 requests.
	for want, names := range map[string][]string{
		"sgl:2, vllm ep:1, vllm:2": {"vllm-1000-128- 1000 1", "vllm-5000-128- 5000 1", "vllm-1000-128-ep 1000 1", "sgl-1000-128 1000 1", "sgl-5000-128 5000 1"},
		"sgl:1, vllm:1":            {"vllm-1000-128 1000 1", "sgl-5000-128 5000 1"},
		":3":                       {"isl1k_osl128_conc8_n10 1000 8", "isl8k_osl128_conc8_n10 8192 8", "isl8k_osl128_conc16_n10 8192 16"},
		"new:2, old:2":             {"old/1k128 1024 1", "old/8k128 8192 1", "new/1024x128 1024 1", "new/8192x128 8192 1"},
		"b:2, c:2":                 {"c-8users 100 8", "c-16users 100 16", "b-input_len-100-w8 100 8", "b-input_len-100-w4 100 4"},
		"tp2:2, tp4:2":             {"tp2c1in1k 1024 1", "tp2c8in1k 1024 8", "tp4c1in1k 1024 1", "tp4c8in1k 1024 8"},
		"b1c1:1, b2c1:1":           {"b1c1 100 1", "b2c1 100 1"},
		"tp=2:2, tp=4:1":           {"tp=2,conc=1 100 1", "tp=2,conc=8 100 8", "tp=4,conc=1 100 1"},
		"x:2, y:1":                 {"x_1clients 100 1", "x_8clients 100 8", "y_8streams 100 8"},
		"tp1:1, tp2:1":             {"tp1 100 1", "tp2 100 2"},
		"mtp1:1, mtp2:1":           {"mtp1-c1 100 1", "mtp2-c2 100 2"},
		"3090:2, 4090:2":           {"3090-2048 2048 1", "3090-4096 4096 1", "4090-2048 2048 2", "4090-4096 4096 2"},
		"mtp-3:2, mtp:2":           {"mtp-1000-128 1000 1", "mtp-4000-128 4000 1", "mtp-3-1000-128 1000 1", "mtp-3-4000-128 4000 1"},
		"b1:2, b2:2":               {"b1_c1 100 1", "b1_c2 100 2", "b2_c1 100 1", "b2_c2 100 2"},
		"3090:1, 4090:1":           {"3090 4000 1", "4090 4000 2"},
		"p:2, q:2":                 {"p-1000 1000 1", "q-1000 1000 1", "p-chat 300 1", "q-chat 305 1"},
		"p x:1, p:1, q x:1, q:1":   {"p-1000 1000 1", "q-1000 1000 1", "p_x 300 1", "q_x 700 1"},
		"fp8:1, h:2":               {"h-sharegpt-20260101 250 1", "h-in512-20260102 260 2", "fp8-c1 250 1"},
		"a100:2, h100:2":           {"a100/c1/r 100 1", "a100/c2/r 100 2", "h100/c1/r 100 1", "h100/c2/r 100 2"},
	} {
		f := files{}
		for i, spec := range names {
			var name string
			var input, concurrency int
			if _, err := fmt.Sscan(spec, &name, &input, &concurrency); err != nil {
				t.Fatal(err)
			}
			f["a/"+name+".json"] = cell(input, concurrency, float64(10+i))
		}
		if got := variants(f.load(t)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", names, got, want)
		}
	}
}

// benchLog returns llama-bench's output for a decode at a depth.
func benchLog(model string, depth int, tps float64) string {
	return fmt.Sprintf("| model | size | params | backend | ngl | test | t/s |\n|-|-|-|-|-|-|-|\n| %s | 1 GiB | 1 B | ROCm | 99 | tg32 @ d%d | %v ± 0.00 |\n", model, depth, tps)
}

const failedLog = "ggml_cuda_init: found 1 ROCm devices:\n| model | size | params | backend | ngl | test | t/s |\n|-|-|-|-|-|-|-|\nmain: error: failed to create context with model '/m/x.gguf'\n"

// grid has two models by three backends, of which one model lacks one and failed on another.
func grid() files {
	return files{
		"Big-Q8_0__rocm7.1-wmma__fa1__ctx512__dual.log":   benchLog("big 70B Q8_0", 512, 1),
		"Big-Q8_0__rocm7.1-wmma__fa1__ctx1024__dual.log":  failedLog,
		"Big-Q8_0__rocm7.1__fa1__ctx512__dual.log":        benchLog("big 70B Q8_0", 512, 2),
		"Big-Q8_0__rocm7.1__hblt0__fa1__ctx512__dual.log": failedLog,
		"Wee-Q4_0__rocm7.1-wmma__fa1__ctx512__single.log": benchLog("wee 1B Q4_0", 512, 3),
		"Wee-Q4_0__rocm7.1__fa1__ctx512__single.log":      benchLog("wee 1B Q4_0", 512, 4),
		"Wee-Q4_0__vulkan_radv__fa1__ctx512__single.log":  benchLog("wee 1B Q4_0", 512, 5),
	}
}

func TestABackendHasOneVariantUnderEveryModel(t *testing.T) {
	c := grid().load(t)
	if got, want := variants(c), "rocm7.1 hblt0:0, rocm7.1-wmma:1, rocm7.1-wmma:1, rocm7.1:1, rocm7.1:1, vulkan radv:1"; got != want {
		t.Errorf("got %s", got)
	}
	for _, r := range c.Runs {
		if big := strings.HasPrefix(r.ID, "big"); big != strings.HasPrefix(r.Model.Name, "big") || len(r.FailedAttempts) != lists.OneIf(big && r.Variant != "rocm7.1") {
			t.Errorf("%s is of %q, with the failures %v", r.ID, r.Model.Name, r.FailedAttempts)
		}
	}
	if again := readBack(t, c); !reflect.DeepEqual(again.IDs(), c.IDs()) || variants(again) != variants(c) || len(again.Find("big-q8-0-rocm7.1-hblt0-fa1-ctx512-dual").FailedAttempts) != 1 {
		t.Errorf("read back as %s", variants(again))
	}
}

func TestRulesExplainNamesAndPlaceFailures(t *testing.T) {
	f := grid()
	f["defaults.toml"] = "[[match]]\nfiles = '{model}__{backend}__*'\n[[match]]\nfiles = '*__hblt0__*'\nsettings.blas = 'off'\n[[match]]\nfiles = '*__ctx{context}__*'"
	c := f.load(t)
	if got, want := variants(c), ":1, :1, :1, :1, :1, :2"; got != want {
		t.Errorf("got %s", got)
	}
	r := c.Find("big-q8-0-rocm7.1-wmma-fa1-ctx512-dual")
	if m := r.Measurements[1]; m.Context != 1024 || m.Status != "error" || !strings.Contains(m.Reason, "failed to create context") || len(r.FailedAttempts) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestDescribedRunsHaveNoVariant(t *testing.T) {
	for want, metadata := range map[string]files{
		"a:1, b:1":   {"a/run.toml": "title = 'A'", "defaults.toml": "launch.command = 'vllm serve m'"},
		":1, :1":     {"a/run.toml": "engine.version = '1'", "b/defaults.toml": "engine.version = '2'"},
		":1, mine:1": {"a/r.toml": "variant = 'mine'", "b/r.toml": "launch.command = 'vllm serve m'"},
		"a:1, b:1 ":  {"defaults.toml": "[[match]]\nfiles = 'a/*'\nlabel = 'Only a label'"},
	} {
		maps.Copy(metadata, files{"a/r.json": cell(100, 1, 10), "b/r.json": cell(100, 1, 20)})
		if got := variants(metadata.load(t)); got != strings.TrimSpace(want) {
			t.Errorf("%v: got %s", slices.Sorted(maps.Keys(metadata)), got)
		}
	}
}

func TestSingleRequestsAreReadAloneOrOnRequest(t *testing.T) {
	const timings = "prompt eval time =  1000.00 ms /  1000 tokens (1.00 ms per token, 1000.00 tokens per second)\n" +
		"       eval time =  2000.00 ms /   100 tokens (20.00 ms per token, 50.00 tokens per second)\n"
	f := files{"a/run.toml": "", "a/r.json": matrix(1), "a/logs/server.log": timings, "b/r.json": matrix(2), "b/server.log": timings, "c/server.log": timings}
	c := f.load(t)
	if wantIDs(t, c, "a b-r c-server"); len(c.FilesThatAre(Unread, NoResult)) != 2 || !strings.Contains(c.FilesThatAre(Unread, NoResult)[0].Cure, "read = true") {
		t.Errorf("got %+v", c.FilesThatAre(Unread, NoResult))
	}
	f["b/defaults.toml"] = "[[match]]\nfiles = '*.log'\nread = true"
	wantIDs(t, f.load(t), "a b-r b-server c-server")
}

func TestAConsoleBlockCountsOnceWhereverItsResultLies(t *testing.T) {
	const block = "============ Serving Benchmark Result ============\nSuccessful requests:  10\nBenchmark duration (s):  42.67\n" +
		"Total input tokens:  1000\nTotal generated tokens:  1280\nRequest throughput (req/s):  0.23\nOutput token throughput (tok/s):  30.00\n" +
		"==================================================\n"
	if c := (files{"logs/c8.txt": block}).load(t); len(c.Runs) != 1 {
		t.Fatalf("the block is not read: %+v", c)
	}
	c := files{"json/c8.json": cell(100, 8, 30), "logs/c8.txt": block}.load(t)
	if got := outline(c); got != "json: 100/8" || len(c.Origins["json"].Files) != 2 {
		t.Errorf("got %s", got)
	}
}

func TestLabelledTablesAreNamedByTheirLabels(t *testing.T) {
	f := files{"a/t.md": "Before\n\n" + benchLog("m", 512, 200) + "\nAfter\n\n" + benchLog("m", 512, 600)}
	if c := f.load(t); len(c.Runs) != 2 || c.Runs[0].Label != "After" || !strings.HasSuffix(c.Runs[0].ID, "after") {
		t.Errorf("got %s", outline(c))
	}
	f["a/run.toml"] = ""
	if got := outline(f.load(t)); !strings.Contains(got, "[After") || strings.Contains(got, "x2") {
		t.Errorf("got %s", got)
	}
}
