package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newTheme() *cobra.Command {
	var options generator.ThemeOptions
	cmd := &cobra.Command{
		Use:   "theme [NAME]",
		Short: "Copy the default theme into a site, to edit it",
		Long: `Copy the default theme to SITE/themes/NAME, to edit it. Nothing is overwritten.

Each file there replaces the built-in one of the same path, so keep only those
that you change. Without NAME the copy goes to the theme that the site uses.`,
		Example: `  benchsite theme
  benchsite theme --only templates/partials/footer.html
  benchsite theme mine --site ~/benchmarks`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Streams = streams(cmd)
			if len(args) == 1 {
				options.Name = args[0]
			}
			return generator.Theme(options)
		},
	}
	cmd.Flags().StringVar(&options.Site, "site", ".", "the site's `folder`")
	cmd.Flags().StringSliceVar(&options.Only, "only", nil, "copy only this `path` of the theme; may be repeated")
	return cmd
}
