package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newTheme() *cobra.Command {
	var opts generator.ThemeOptions
	cmd := &cobra.Command{
		Use:   "theme [SITE]",
		Short: "Copy the default theme into a site, to edit it",
		Long: `Copy the default theme to SITE/themes/NAME, to edit it. Nothing is overwritten.

Each file there replaces the built-in one of the same path, so keep only those
that you change.`,
		Example: `  benchsite theme
  benchsite theme --only templates/partials/footer.html
  benchsite theme ~/benchmarks --name mine`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Theme(cmd.Context(), opts)
		},
	}
	cmd.Flags().StringVar(&opts.Name, "name", "", "copy into themes/`NAME` (default: the theme that the site uses)")
	cmd.Flags().StringSliceVar(&opts.Only, "only", nil, "copy only this `PATH` of the theme; may be repeated")
	return cmd
}
