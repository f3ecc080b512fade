package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newServe() *cobra.Command {
	var opts generator.ServeOptions
	cmd := &cobra.Command{
		Use:   "serve [SITE]",
		Short: "Preview the site, reloading the browser on every change",
		Long: `Preview the site, reloading the browser on every change. Nothing is written.

When an input or a template breaks, the browser shows the error and the last
good pages stay up.`,
		Example: `  benchsite serve
  benchsite serve ~/benchmarks --drafts
  benchsite serve --addr 127.0.0.1:8080 --poll`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Serve(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Addr, "addr", "", "listen on `HOST:PORT`; port 0 takes any free one (default 127.0.0.1:1414)")
	resultsFlag(cmd, &opts.Results)
	draftsFlag(cmd, &opts.Drafts)
	flags.BoolVar(&opts.Poll, "poll", false, "look for changes twice a second, for network drives and shared folders")
	return cmd
}
