package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newExport() *cobra.Command {
	var opts generator.ExportOptions
	cmd := &cobra.Command{
		Use:   "export RUN",
		Short: "Write a run for use elsewhere",
		Long: `Write a run for use elsewhere.

RUN is a result file, a folder, or the id of a run in the site. A file gets the
metadata that it has in its site. JSON and CSV hold every run that RUN does;
PATH#ID picks one of several.

The other formats show one run: md is a post for GitHub or Reddit, html is its
page as a single file, and svg and png are a card with its main figures.`,
		Example: `  benchsite export result.json
  benchsite export results/qwen3-8b -o qwen3-8b.csv
  benchsite export qwen3-8b --site ~/benchmarks --format md
  benchsite export qwen3-8b -o card.png`,
		Args: takes("RUN"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Run = streams(cmd), args[0]
			return generator.Export(cmd.Context(), opts)
		},
	}
	outputFlags(cmd, &opts.Format, &opts.Output, "json", "csv", "md", "html", "svg", "png")
	siteFlag(cmd, &opts.Site)
	return cmd
}
