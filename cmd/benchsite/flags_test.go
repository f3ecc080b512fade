package main

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// The help and the shell list a flag's values themselves, so that the library need not export them.
func TestChoicesAreThoseOfTheLibrary(t *testing.T) {
	t.Parallel()
	for _, line := range []string{
		"export a --format", "diff a b --format", "effects --format", "history --format",
		"pick --users 1 --context 0 --min-tps 1 --format", "init --ci", "run --launch {port} --dry-run --engine",
	} {
		args := strings.Fields(line)
		var offered, refusal bytes.Buffer
		execute(t.Context(), slices.Concat([]string{cobra.ShellCompRequestCmd}, args, []string{""}), &offered, io.Discard)
		choices, _, _ := strings.Cut(offered.String(), "\n:")
		code := execute(t.Context(), append(args, "other"), io.Discard, &refusal)
		want := regexp.MustCompile("use (one of )?" + strings.ReplaceAll(choices, "\n", ", ") + "\n")
		if code != exitUsage || !want.Match(refusal.Bytes()) {
			t.Errorf("%s offers %q, but another value gives %d and %s", line, choices, code, &refusal)
		}
	}
}
