package main

import (
	"strings"

	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newInit() *cobra.Command {
	var opts generator.InitOptions
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a site",
		Long: `Start a site: settings, an introduction and a folder for results.

With --ci, also write a pipeline that publishes the site on each push. Files that
exist are kept as they are, so this is safe in a site or a folder of results.`,
		Example: `  benchsite init my-site
  benchsite init --ci github --source https://example.com/benchsite.git`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Dir = streams(cmd), folderArg(args)
			return generator.Init(cmd.Context(), opts)
		},
	}
	cmd.Flags().StringVar(&opts.CI, "ci", "", "write a pipeline for `HOST`: "+strings.Join(generator.CIHosts(), ", "))
	cmd.Flags().StringVar(&opts.Source, "source", "", "the git `URL` from which the pipeline installs benchsite")
	_ = cmd.RegisterFlagCompletionFunc("ci", cobra.FixedCompletions(generator.CIHosts(), cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	return cmd
}
