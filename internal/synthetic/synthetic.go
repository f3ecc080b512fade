package synthetic

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"benchsite/internal/filetree"
)

// The plan of every run. The budget leaves 4 of its 24 cells over capacity.
const (
	maxTokens = 2048
	kvBudget  = 600_000
	seconds   = 30
)

var (
	contexts = []int{0, 16384, 32768, 65536}
	levels   = []int{1, 2, 4, 8, 16, 64}
)

// ID returns the id of run i.
func ID(i int) string { return fmt.Sprintf("run-%05d", i) }

// Site writes runs 0 to n-1 into dir/results. There is a model for each hundred
// runs, on five GPUs, with a few engine versions and launch flags.
func Site(tb filetree.TB, dir string, n int) {
	tb.Helper()
	for i := range n {
		filetree.Write(tb, dir, filetree.Tree{
			ResultPath(i):   Result(i, 1),
			MetadataPath(i): Metadata(i, 1+(n-1)/100),
		})
	}
}

// ResultPath returns where in a site the result of run i belongs.
func ResultPath(i int) string { return "results/" + ID(i) + "/result.json" }

// MetadataPath returns where in a site the run.toml of run i belongs.
func MetadataPath(i int) string { return "results/" + ID(i) + "/run.toml" }

// Metadata returns the run.toml of run i in a site of so many models.
func Metadata(i, models int) string {
	random := rand.New(rand.NewPCG(uint64(i), 1))
	date := time.Date(2026, time.January, 1+i%365, 0, 0, 0, 0, time.UTC)
	model, gpu := i%models, random.IntN(5)
	return fmt.Sprintf(`date = %s
model.name = "invented-model-%d"
hardware = { gpu = "Invented GPU %d", vram_gb = %d }
engine = { name = "vllm", version = "0.%d.0", quantization = "FP8" }
launch.command = "vllm serve invented/model-%[2]d --max-num-seqs %[6]d --kv-cache-dtype %[7]s"
`, date.Format(time.DateOnly), model, gpu, 24*(gpu+1), 20+random.IntN(5), 64<<random.IntN(3), []string{"auto", "fp8"}[random.IntN(2)])
}

type object = map[string]any

// Result returns the result of run i, with every speed multiplied by scale. It
// is an llm-inference-bench matrix of about 120 KB; as in a real one, most of
// that is samples of single requests.
func Result(i int, scale float64) string {
	random := rand.New(rand.NewPCG(uint64(i), 2))
	speed := scale * (60 + 40*random.Float64())
	prefill, cells := object{}, []object{}
	for _, context := range contexts {
		slowdown := 1 + float64(context)/200_000
		if context > 0 {
			rate := 70 * speed / slowdown
			prefill[fmt.Sprint(context)] = object{"tok_per_sec": rate, "ttft_seconds": float64(context) / rate, "samples": 1}
		}
		for _, level := range levels {
			if level*(context+maxTokens) <= kvBudget {
				cells = append(cells, cell(random, context, level, speed/slowdown/(1+float64(level)/20)))
			}
		}
	}
	data, err := json.MarshalIndent(object{
		"metadata": object{
			"version": "0.8.0", "engine": "vllm", "model": "invented", "decode_mode": "duration",
			"duration_per_test": seconds, "max_tokens": maxTokens, "max_total_tokens": kvBudget,
			"prefill_mode": "integrated_decode_scout", "context_lengths": contexts, "concurrency_levels": levels,
		},
		"prefill": prefill,
		"results": cells,
	}, "", "  ")
	if err != nil {
		panic(err) // Only a scale that is not finite can cause this.
	}
	return string(data)
}

// A sample is one request of a cell.
type sample struct {
	TTFT         float64 `json:"ttft"`
	SecondToken  float64 `json:"time_to_second_token"`
	Latency      float64 `json:"latency"`
	ITL          float64 `json:"inter_token_latency_avg"`
	ChunkITL     float64 `json:"chunk_inter_token_latency_avg"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	TPS          float64 `json:"output_tps_per_user"`
	EndToEndTPS  float64 `json:"e2e_output_tps_per_user"`
	Completed    bool    `json:"completed"`
}

func cell(random *rand.Rand, context, level int, speed float64) object {
	near := func(x float64) float64 { return x * (0.99 + 0.02*random.Float64()) }
	ttft, total := 0.03*float64(level)*(1+float64(context)/20_000), near(speed*float64(level))
	samples := make([]sample, level)
	for i := range samples {
		samples[i] = sample{
			near(ttft), near(1 / speed), near(maxTokens / speed), near(1 / speed), near(1 / speed),
			context + 80, maxTokens, near(speed), near(speed), true,
		}
	}
	c := object{
		"concurrency": level, "context_tokens": context, "benchmark_mode": "duration",
		"aggregate_tps": total, "aggregate_source": "openai_continuous_usage",
		"measurement_seconds": seconds, "client_output_tokens": int(total * seconds),
		"avg_running_reqs": level, "completed_request_count": level, "request_samples": samples,
	}
	for _, statistic := range []struct {
		name  string
		value float64
	}{
		{"ttft", ttft}, {"time_to_second_token", 1 / speed}, {"request_latency", maxTokens / speed},
		{"inter_token_latency", 1 / speed}, {"chunk_inter_token_latency", 1 / speed},
		{"output_tps_per_user", speed}, {"e2e_output_tps_per_user", speed},
	} {
		for rank, suffix := range []string{"_p50", "_avg", "_p90", "_p99"} {
			c[statistic.name+suffix] = statistic.value * (1 + float64(rank)/100)
		}
	}
	return c
}
