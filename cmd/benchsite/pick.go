package main

import (
	"strings"

	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newPick() *cobra.Command {
	var opts generator.PickOptions
	cmd := &cobra.Command{
		Use:   "pick [SITE] --users N --context TOKENS --min-tps X",
		Short: "Say which setup serves a load",
		Long: `Say which setup serves a load.

Each run meets the load, misses it, is over capacity or is not measured. A
verdict rests on one measured cell: the load itself, a pass at a harder one, or
a failure at an easier one. Nothing is interpolated, and a suspect cell or a
missing figure never passes.

When no run meets the load, pick suggests what to measure next and exits with 3.`,
		Example: `  benchsite pick --users 8 --context 32k --min-tps 30
  benchsite pick ~/benchmarks --users 16 --context 8k --min-tps 20 --max-ttft 2s
  benchsite pick --users 4 --context 64k --min-tps 40 --model qwen --gpu 3090 --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Pick(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&opts.Users, "users", 0, "the `number` of requests at once")
	flags.StringVar(&opts.Context, "context", "", "the `tokens` in each prompt, like 512 or 32k")
	flags.Float64Var(&opts.MinTPS, "min-tps", 0, "the least `speed` of each request, in tok/s")
	flags.DurationVar(&opts.MaxTTFT, "max-ttft", 0, "the most `time` to the first token, like 500ms or 2s")
	flags.IntVar(&opts.Top, "top", 5, "the `number` of runs to list for each verdict; 0 lists all, as JSON always does")
	for _, name := range []string{"users", "context", "min-tps"} {
		_ = cmd.MarkFlagRequired(name) // The flag exists.
	}
	queryFlags(cmd, &opts.Query)
	return cmd
}

// queryFlags adds the flags that pick, effects and history share.
func queryFlags(cmd *cobra.Command, q *generator.Query) {
	formats := generator.QueryFormats()
	flags := cmd.Flags()
	flags.StringVar(&q.Model, "model", "", "only runs of the model with this `name`, or part of it")
	flags.StringVar(&q.GPU, "gpu", "", "only runs on the GPU with this `name`, or part of it")
	flags.StringVar(&q.Results, "results", "", "read results from this `folder` instead of SITE/results")
	flags.StringVarP(&q.Format, "format", "f", "", strings.Join(formats, ", ")+" (default: by the output's extension, else text)")
	flags.StringVarP(&q.Output, "output", "o", "", "write to this `file` instead of standard output")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}
