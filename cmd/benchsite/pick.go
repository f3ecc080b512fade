package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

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

The load is --users or --rate. Give at least one limit: --min-tps, --max-ttft or
--max-latency. Limits apply to the typical request, or to a --percentile.

When no run meets the load, pick suggests what to measure next and exits with 3.`,
		Example: `  benchsite pick --users 8 --context 32k --min-tps 30
  benchsite pick ~/benchmarks --users 16 --context 8k --min-tps 20 --max-ttft 2s
  benchsite pick --rate 4 --context 1k --max-latency 20s --percentile 99
  benchsite pick --users 4 --context 64k --min-tps 40 --model qwen --gpu 3090 --format json`,
		Args: cobra.MatchAll(takes("[SITE]"), needsLoad, rejectsZero("rate", "min-tps", "max-ttft", "max-latency", "percentile")),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Pick(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&opts.Users, "users", 0, "`N` requests at once")
	flags.Float64Var(&opts.Rate, "rate", 0, "`R` requests a second, in place of --users")
	flags.StringVar(&opts.Context, "context", "", "`TOKENS` in each prompt, like 512 or 32k")
	flags.Float64Var(&opts.MinTPS, "min-tps", 0, "each request gets at least `X` tok/s")
	flags.DurationVar(&opts.MaxTTFT, "max-ttft", 0, "the most `TIME` to the first token, like 500ms or 2s")
	flags.DurationVar(&opts.MaxLatency, "max-latency", 0, "the most `TIME` for a whole request, like 30s")
	flags.IntVar(&opts.Percentile, "percentile", 0, "apply the limits to percentile `P` of requests: 90, 95 or 99")
	completeWith(cmd, "percentile", []string{"90", "95", "99"})
	flags.IntVar(&opts.Top, "top", 5, "list `N` runs of each verdict; 0 lists all, as JSON always does")
	filterFlags(cmd, &opts.Model, &opts.GPU)
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "json")
	return cmd
}

// needsLoad asks for the usual flags of a load, unless others stand in for them.
func needsLoad(cmd *cobra.Command, _ []string) error {
	given := cmd.Flags().Changed
	needed := []string{"users", "context", "min-tps"}
	if given("max-ttft") || given("max-latency") {
		needed = needed[:2]
	}
	if given("rate") {
		needed = needed[1:]
	}
	var absent []string
	for _, name := range slices.DeleteFunc(needed, given) {
		value, _ := pflag.UnquoteUsage(cmd.Flag(name))
		absent = append(absent, "--"+name, value)
	}
	if len(absent) > 0 {
		return errors.New("pick needs " + strings.Join(absent, " "))
	}
	return nil
}
