package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newCheck() *cobra.Command {
	var opts generator.CheckOptions
	cmd := &cobra.Command{
		Use:   "check [SITE]",
		Short: "Say how each file is read, and what is wrong or missing",
		Long: `Say what each file is read as, which files make each run, what is masked,
and what is wrong or missing. A large site is summed up. Nothing is written.

It fails if a file is broken or there is no run. Warnings do not fail it.`,
		Example: `  benchsite check
  benchsite check ~/benchmarks --verbose
  benchsite check --results data/raw`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Check(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVarP(&opts.Verbose, "verbose", "v", false, "list every run and file, not a summary")
	resultsFlag(cmd, &opts.Results)
	return cmd
}
