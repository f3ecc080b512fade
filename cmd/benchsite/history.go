package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newHistory() *cobra.Command {
	var opts generator.HistoryOptions
	cmd := &cobra.Command{
		Use:   "history [SITE]",
		Short: "Show each setup's speed across engine versions and dates",
		Long: `Show each setup's speed across engine versions and dates.

A setup is one model, machine, engine and launch command. Its runs are put in
version order, then by date, and each is compared with the one before it.
A regression is a fall below the level that the setup had reached, in one step
or in many. A long history's own scatter says how large a fall must be.`,
		Example: `  benchsite history
  benchsite history ~/benchmarks --model qwen --gpu "rtx 3090"
  benchsite history -o history.md`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.History(cmd.Context(), opts)
		},
	}
	filterFlags(cmd, &opts.Model, &opts.GPU)
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "json")
	return cmd
}
