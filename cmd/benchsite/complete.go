package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"benchsite/generator"
)

// addCompletions teaches the shell what a command's arguments and flags take.
// It goes by their names in the help, so a new command needs nothing more.
func addCompletions(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completeArgument
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, done := cmd.GetFlagCompletionFunc(flag.Name); done {
			return
		}
		complete := cobra.NoFileCompletions
		switch name, _ := pflag.UnquoteUsage(flag); name {
		case "", "FILE", "REMOTE": // A switch, or what the shell completes unasked.
			return
		case "DIR":
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // The flag exists and has none.
	})
}

func completeWith(cmd *cobra.Command, flag string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func completeArgument(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	names := strings.Fields(cmd.Use)[1:]
	if len(args) >= len(names) {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	switch strings.Trim(names[len(args)], "[]") {
	case "SITE", "DIR":
		return nil, cobra.ShellCompDirectiveFilterDirs
	case "RUN", "A", "B":
		// The shell falls back on file names when no id fits.
		return runIDs(cmd, typed), cobra.ShellCompDirectiveDefault
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// completionWait bounds a load: the current folder may be a whole home, and the user is waiting.
const completionWait = 5 * time.Second

func runIDs(cmd *cobra.Command, prefix string) []string {
	if strings.IndexAny(prefix, "./~") == 0 {
		return nil
	}
	site, _ := cmd.Flags().GetString("site")
	ctx, cancel := context.WithTimeout(cmd.Context(), completionWait)
	defer cancel()
	ids, _ := generator.RunIDs(ctx, site)
	return slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, prefix) })
}
