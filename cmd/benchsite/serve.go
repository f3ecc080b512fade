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
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Serve(cmd.Context(), opts)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Addr, "addr", generator.DefaultAddr, "listen on `HOST:PORT`; port 0 takes any free one")
	flags.StringVar(&opts.Results, "results", "", "read results from `DIR` (default SITE/results)")
	flags.BoolVar(&opts.Drafts, "drafts", false, "include runs marked as drafts")
	flags.BoolVar(&opts.Poll, "poll", false, "look for changes twice a second, for network drives and shared folders")
	return cmd
}
