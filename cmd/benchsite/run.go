package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"benchsite/generator"
)

func newRun() *cobra.Command {
	var opts generator.RunOptions
	var temperature float64
	cmd := &cobra.Command{
		Use:   "run [SITE] --url URL",
		Short: "Measure a live server into results/",
		Long: `Measure an OpenAI-compatible server into SITE/results/NAME: cold prefill at each
context, and sustained decode at each context and concurrency.

vLLM, SGLang, llama.cpp and Ollama are recognised, with their limits. The plan
comes first. Each cell is saved as it finishes, and a run is never overwritten.

A key is read from BENCHSITE_API_KEY, or from the variable that --api-key-env
names. K is 1,024.`,
		Example: `  benchsite run --url http://127.0.0.1:8000 --dry-run
  benchsite run --url http://127.0.0.1:8000 --name quick --contexts 0,16k --concurrency 1,4 --duration 10s
  benchsite run --url http://127.0.0.1:8000 --name quick --resume --concurrency 8,16
  benchsite run --url http://127.0.0.1:8000 --prompts prose,code,json,mine.jsonl --contexts 0
  benchsite run --launch 'llama-server -m model.gguf --port {port}' --repeats 3
  benchsite run --declared --dry-run`,
		Args: cobra.MatchAll(takes("[SITE]"), aloneIfDeclared, rejectsZero("duration", "repeats", "timeout", "start-timeout", "request-limit")),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			if cmd.Flags().Changed("temperature") {
				opts.Temperature = &temperature
			}
			return generator.Run(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&opts.URL, "url", "", "`URL` of the server")
	flags.StringVar(&opts.Name, "name", "", "`ID` of the run and its folder (default: model, engine and time)")
	flags.StringVar(&opts.Title, "title", "", "`TEXT` that heads the run's page")
	flags.BoolVarP(&opts.DryRun, "dry-run", "n", false, "show the plan and stop")
	flags.BoolVar(&opts.Resume, "resume", false, "complete the saved run of this --name, add cells to it, or measure again those that were skipped, cut short, or suspect and named")
	flags.BoolVar(&opts.Declared, "declared", false, "measure the benchmarks declared in benchsite.toml")

	flags.StringSliceVar(&opts.Contexts, "contexts", nil, "prompt `LENGTHS` (default 0,16k,32k,64k,120k, or shorter ones that fit)")
	flags.StringSliceVar(&opts.PrefillContexts, "prefill-contexts", nil, "prompt `LENGTHS` for prefill, or 0 for none (default: the contexts, with 8k if those are the default)")
	flags.StringSliceVar(&opts.PrefillDepths, "prefill-depths", nil, "cached `LENGTHS` to measure prefill on top of; the prefill contexts are then 2k by default")
	flags.IntSliceVar(&opts.Concurrency, "concurrency", nil, "`NUMBERS` of requests at once (default 1,2,4,8,16,32,64,128, up to the request limit)")
	flags.DurationVar(&opts.Duration, "duration", 0, "`TIME` that each decode cell is measured for (default 30s)")
	flags.StringVar(&opts.MaxTokens, "max-tokens", "", "`LENGTH` of a reply at most (default 8k)")
	flags.IntVar(&opts.Repeats, "repeats", 0, "measure every cell `N` times (default 1)")
	flags.StringSliceVar(&opts.Prompts, "prompts", nil, "`KINDS` of text to decode, each a workload: prose, code, json, or a JSON lines file of your own (default prose)")
	flags.BoolVar(&opts.DistinctPrompts, "distinct-prompts", false, "give each stream a prompt of its own")
	flags.Float64Var(&temperature, "temperature", 0, "sampling temperature `T` (default: the server's)")
	flags.DurationVar(&opts.Timeout, "timeout", 0, "`TIME` to wait for one request (default 10m)")

	flags.StringVar(&opts.Launch, "launch", "", "shell `COMMAND` that starts the server; {port} stands for a free port")
	flags.DurationVar(&opts.StartTimeout, "start-timeout", 0, "`TIME` to wait for a launched server (default 20m)")
	flags.StringVar(&opts.APIKeyEnv, "api-key-env", "", "read the key from the environment variable `NAME`")
	flags.StringVar(&opts.Model, "model", "", "`NAME` of the model to ask for, if the server has several")
	choiceFlag(cmd, &opts.Engine, "engine", "take the server for `ENGINE`", "vllm", "sglang", "llama.cpp", "ollama", "generic")
	flags.StringVar(&opts.EngineVersion, "engine-version", "", "record this `VERSION` of the engine")
	flags.StringVar(&opts.ContextLimit, "context-limit", "", "`LENGTH` of one request at most (default: detected)")
	flags.StringVar(&opts.KVBudget, "kv-budget", "", "`LENGTH` of all requests together at most (default: detected)")
	flags.IntVar(&opts.RequestLimit, "request-limit", 0, "the server runs `N` requests at once at most (default: detected)")
	flags.IntSliceVar(&opts.GPUs, "gpus", nil, "`INDEXES` of a local server's GPUs (default: those with memory in use)")
	flags.BoolVar(&opts.NoHardware, "no-hardware", false, "do not record this machine's hardware, as when the URL is a tunnel")
	return cmd
}

// aloneIfDeclared refuses flags that would silently do nothing.
func aloneIfDeclared(cmd *cobra.Command, _ []string) (err error) {
	declared, _ := cmd.Flags().GetBool("declared")
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if declared && flag.Name != "declared" && flag.Name != "dry-run" {
			err = fmt.Errorf("--%s does not go with --declared; set it in benchsite.toml", flag.Name)
		}
	})
	return err
}
