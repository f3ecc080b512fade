package main

import (
	"errors"

	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newReadme() *cobra.Command {
	var opts generator.ReadmeOptions
	cmd := &cobra.Command{
		Use:   "readme FILE...",
		Short: "Keep the tables in a README current",
		Long: `Keep the tables in a README current.

It rewrites what lies between two marks, and no other byte:

  <!-- benchsite table rows=model columns=backend phase=decode -->
  <!-- /benchsite -->

The words are those of 'benchsite table'. A plot block draws its SVG beside the
file, and a value block puts one figure into a sentence.`,
		Example: `  benchsite readme README.md
  benchsite readme README.md docs/results.md --check`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("readme needs FILE")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions([]string{"md", "markdown"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Files = streams(cmd), args
			return generator.Readme(cmd.Context(), opts)
		},
	}
	cmd.Flags().StringVar(&opts.Site, "site", ".", "take results and settings from the site in `DIR`")
	cmd.Flags().BoolVar(&opts.Check, "check", false, "write nothing, and exit with 3 if a block is out of date")
	resultsFlag(cmd, &opts.Results)
	return cmd
}
