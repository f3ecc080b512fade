package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// These add the flags that several commands have, so that each reads alike in all.

func resultsFlag(cmd *cobra.Command, results *string) {
	cmd.Flags().StringVar(results, "results", "", "read results from `DIR` (default: results in benchsite.toml, else SITE/results)")
}

func siteFlag(cmd *cobra.Command, site *string) {
	cmd.Flags().StringVar(site, "site", ".", "take ids and settings from the site in `DIR`")
}

func baseURLFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "base-url", "", "public `URL` of the site, for the sitemap, feed and link previews")
}

func draftsFlag(cmd *cobra.Command, drafts *bool) {
	cmd.Flags().BoolVar(drafts, "drafts", false, "include runs and articles marked as drafts")
}

func filterFlags(cmd *cobra.Command, model, gpu *string) {
	cmd.Flags().StringVar(model, "model", "", "only runs of the model with this `NAME`, or part of it")
	cmd.Flags().StringVar(gpu, "gpu", "", "only runs on the GPU with this `NAME`, or part of it")
}

// outputFlags adds --format, whose default is the first of formats, and --output.
func outputFlags(cmd *cobra.Command, format, output *string, formats ...string) {
	cmd.Flags().StringVarP(format, "format", "f", "", "write as `FORMAT`: "+strings.Join(formats, ", ")+" (default: by the output's extension, else "+formats[0]+")")
	cmd.Flags().StringVarP(output, "output", "o", "", "write to `FILE` instead of standard output")
	completeWith(cmd, "format", formats)
}

// choiceFlag adds a flag that takes one of a few words.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(value, name, "", usage+": "+strings.Join(choices, ", "))
	completeWith(cmd, name, choices)
}
