package main

import (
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
		Args: cobra.MatchAll(takes("[SITE]"), needsFlags("users", "context", "min-tps"), rejectsZero("max-ttft")),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Pick(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&opts.Users, "users", 0, "`N` requests at once")
	flags.StringVar(&opts.Context, "context", "", "`TOKENS` in each prompt, like 512 or 32k")
	flags.Float64Var(&opts.MinTPS, "min-tps", 0, "each request gets at least `X` tok/s")
	flags.DurationVar(&opts.MaxTTFT, "max-ttft", 0, "the most `TIME` to the first token, like 500ms or 2s")
	flags.IntVar(&opts.Top, "top", 5, "list `N` runs of each verdict; 0 lists all, as JSON always does")
	filterFlags(cmd, &opts.Model, &opts.GPU)
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "json")
	return cmd
}
