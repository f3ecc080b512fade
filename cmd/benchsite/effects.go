package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

func newEffects() *cobra.Command {
	var opts generator.EffectsOptions
	cmd := &cobra.Command{
		Use:   "effects [SITE]",
		Short: "Say which setting mattered",
		Long: `Say which setting mattered.

It finds the runs that differ in exactly one setting (a launch flag, the engine
version, the quantization, a setting of your own) and ranks that setting's values
over all models and machines, with the exceptions. Runs between which several
settings changed are listed apart, and runs with no recorded settings are no
evidence.`,
		Example: `  benchsite effects
  benchsite effects ~/benchmarks --model qwen --gpu "rtx 3090"
  benchsite effects -o effects.md`,
		Args: takes("[SITE]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams, opts.Site = streams(cmd), folderArg(args)
			return generator.Effects(cmd.Context(), opts)
		},
	}
	filterFlags(cmd, &opts.Model, &opts.GPU)
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "json")
	return cmd
}
