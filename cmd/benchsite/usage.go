package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// takes accepts the arguments with these names, of which those in brackets may be left out.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > len(names) {
			return fmt.Errorf("%q is one argument too many; %s takes %s", args[len(names)], cmd.Name(), strings.Join(names, " "))
		}
		if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.Join(names, " and "))
		}
		return nil
	}
}

// rejectsZero refuses a stated value that the options would take for none,
// such as a script's unset variable.
func rejectsZero(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error {
		for _, name := range names {
			switch flag := cmd.Flag(name); {
			case !flag.Changed || flag.Value.String() != flag.DefValue:
			case flag.DefValue == "":
				return fmt.Errorf("--%s is empty", name)
			default:
				return fmt.Errorf("--%s must be more than 0", name)
			}
		}
		return nil
	}
}

// valueKinds says what a flag of each of pflag's types takes.
var valueKinds = map[string]string{
	"bool":     "no value, or true or false",
	"int":      "a whole number",
	"intSlice": "whole numbers with commas between them, like 1,2,4",
	"float64":  "a number without a unit, like 5 or 0.5",
	"duration": "a time with its unit, like 500ms, 30s or 10m",
}

// explainFlag rewords an error of pflag, which speaks of Go's parsers and gives no cure.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if kind := valueKinds[invalid.GetFlag().Value.Type()]; kind != "" {
			return fmt.Errorf("--%s cannot be %q; it takes %s", invalid.GetFlag().Name, invalid.GetValue(), kind)
		}
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		value, _ := pflag.UnquoteUsage(bare.GetFlag())
		return fmt.Errorf("--%s needs a value: --%[1]s %s", bare.GetFlag().Name, value)
	}
	if words := cmd.Flags().Args(); cmd.HasSubCommands() && len(words) > 0 {
		return cmp.Or(knownCommand(cmd, words[0]), err) // The flag may suit the command that was meant.
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed, _, _ = strings.Cut("-"+letters, "=") // The value may be a secret.
		}
		return fmt.Errorf("unknown flag %s%s", typed, flagHint(cmd, strings.TrimLeft(typed, "-")))
	}
	return err
}

func flagHint(cmd *cobra.Command, typed string) string {
	if typed == "site" && strings.Contains(cmd.Use, "[SITE]") {
		return "; name the site as an argument: " + cmd.CommandPath() + " SITE"
	}
	hint, least := "", min(3, len(typed)-1)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		distance := levenshtein.ComputeDistance(typed, flag.Name)
		if len(typed) > 2 && strings.HasPrefix(flag.Name, typed) {
			distance = min(distance, 1)
		}
		if distance < least {
			hint, least = "; did you mean --"+flag.Name+"?", distance
		}
	})
	return hint
}

// knownCommand refuses a word that names none of parent's commands.
func knownCommand(parent *cobra.Command, word string) error {
	var names []string
	for _, cmd := range parent.Commands() {
		if cmd.Name() == word {
			return nil
		}
		if cmd.IsAvailableCommand() {
			names = append(names, cmd.Name())
		}
	}
	cure := "use " + strings.Join(names, ", ")
	if parent.Flags().Lookup(word) != nil {
		cure = "did you mean --" + word + "?"
	} else if near := parent.SuggestionsFor(word); len(near) > 0 {
		cure = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return fmt.Errorf("unknown command %q; %s", word, cure)
}

// group makes a command that only holds others show its help when called alone,
// and refuse any other word. Cobra would answer that with help and success.
func group(cmd *cobra.Command) {
	cmd.SuggestionsMinimumDistance = 2
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return knownCommand(cmd, args[0])
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
}
