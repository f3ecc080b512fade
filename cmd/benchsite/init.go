package main

import (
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
		Args: takes("[DIR]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Init(cmd.Context(), opts)
		},
	}
	choiceFlag(cmd, &opts.CI, "ci", "write a pipeline for `HOST`", "github", "gitlab", "cloudflare", "netlify")
	cmd.Flags().StringVar(&opts.Source, "source", "", "the git `URL` from which the pipeline installs benchsite")
	return cmd
}
