package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newBuild() *cobra.Command {
	var opts generator.BuildOptions
	cmd := &cobra.Command{
		Use:   "build [SITE]",
		Short: "Write the site to a folder",
		Long: `Write the site to a folder, by default SITE/public.

SITE is a folder with results/, or any folder of result files. A run with a
broken file is reported and left out, unless --strict is given.

Only files that changed are rewritten, and only files that an earlier build
wrote are replaced or deleted.`,
		Example: `  benchsite build
  benchsite build ~/benchmarks -o /var/www/benchmarks
  benchsite build --strict --base-url https://example.org/benchmarks/`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			raiseHeapFloor()
			return generator.Build(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&opts.Output, "output", "o", "", "write the site to `DIR` (default SITE/public)")
	resultsFlag(cmd, &opts.Results)
	baseURLFlag(cmd, &opts.BaseURL)
	flags.BoolVar(&opts.Strict, "strict", false, "write nothing and fail if any input is broken")
	draftsFlag(cmd, &opts.Drafts)
	flags.BoolVar(&opts.Run, "run", false, "first measure the benchmarks that benchsite.toml declares, running their commands")
	return cmd
}
