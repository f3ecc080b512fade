package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newDiff() *cobra.Command {
	var opts generator.DiffOptions
	var threshold float64
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Compare run B with run A",
		Long: `Compare run B with run A: the settings that differ, what became faster or
slower, and which loads no longer fit.

A and B are each a result file, a folder, or the id of a run in the site;
PATH#ID picks one run of several. Files and folders need no site.

A regression is a cell that A served and B cannot, a phase that is slower by
more than the threshold, or one cell that is slower by more than twice it.
Slower means in total speed, unless --metric names what to judge.`,
		Example: `  benchsite diff before.json after.json
  benchsite diff results/vllm-0.31 results/vllm-0.32 -o upgrade.html
  benchsite diff main candidate --site ~/benchmarks --threshold 3
  benchsite diff --baseline candidate
  benchsite diff main.json pr.json --format md --fail-on-regression
  benchsite diff main.json pr.json --metric total_tps,ttft_p99_ms --fail-on-regression`,
		Args: func(cmd *cobra.Command, args []string) error {
			if opts.Baseline {
				return takes("B")(cmd, args)
			}
			return takes("A", "B")(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.B = streams(cmd), args[len(args)-1]
			if !opts.Baseline {
				opts.A = args[0]
			}
			if cmd.Flags().Changed("threshold") {
				opts.Threshold = &threshold
			}
			return generator.Diff(cmd.Context(), opts)
		},
	}
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "json", "html")
	flags := cmd.Flags()
	flags.Float64Var(&threshold, "threshold", 0, "the change in `PERCENT` that counts as none (default: the site's, else 5)")
	flags.StringSliceVar(&opts.Metrics, "metric", nil, "the `NAMES` of the metrics that can make a regression (default: the site's, else total_tps)")
	flags.BoolVar(&opts.FailOnRegression, "fail-on-regression", false, "exit with 3 if B is a regression")
	flags.BoolVar(&opts.Baseline, "baseline", false, "leave out A, and compare the run with the id B with its baseline in the site")
	siteFlag(cmd, &opts.Site)
	return cmd
}
