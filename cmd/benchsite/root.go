package main

import (
	"github.com/spf13/cobra"

	"benchsite/generator"
)

// newRoot returns the tree of commands. It calls started once the command line
// is known to be well formed, which tells wrong usage from failure.
func newRoot(started func()) *cobra.Command {
	root := &cobra.Command{
		Use:   "benchsite",
		Short: "Turn LLM inference benchmark results into a static site",
		Long: `benchsite turns LLM inference benchmark results into a static site.

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 a gate said no.`,
		Example: `  benchsite serve ~/benchmarks
  benchsite diff before.json after.json
  benchsite publish --git origin`,
		Version:       generator.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// Cobra checks these only after this hook.
			if err := cmd.ValidateRequiredFlags(); err != nil {
				return err
			}
			if err := cmd.ValidateFlagGroups(); err != nil {
				return err
			}
			started()
			return nil
		},
	}
	root.AddCommand(
		newInit(),
		newBuild(),
		newServe(),
		newCheck(),
		newDiff(),
		newExport(),
		newPick(),
		newEffects(),
		newHistory(),
		newRun(),
		newTheme(),
		newPublish(),
	)
	for _, cmd := range root.Commands() {
		addCompletions(cmd)
	}
	return root
}

func streams(cmd *cobra.Command) generator.Streams {
	return generator.Streams{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
}

// folderArg returns a command's optional SITE or DIR argument.
func folderArg(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
