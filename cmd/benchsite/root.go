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
		Version:          generator.Version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { started() },
	}
	root.AddCommand(
		newInit(),
		newBuild(),
		newServe(),
		newCheck(),
		newTable(),
		newPlot(),
		newReadme(),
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
	root.SetFlagErrorFunc(explainFlag)
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	group(root)
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			group(cmd)
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error { return root.Args(root, args) }
		}
	}
	return root
}

func streams(cmd *cobra.Command) generator.Streams {
	return generator.Streams{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
}

// folderArg returns a command's optional SITE or DIR.
func folderArg(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
