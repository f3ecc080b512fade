package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchsite/generator"
)

const queryHelp = `  metric=NAME,...     total_tps, per_request_tps, ttft_ms, per_gpu_tps and so on
  relative=VALUE      show changes against this %s
  keep=best|latest    choose among measurements that fall on one place
  title=TEXT
Any other word is a filter: gpu="RTX 3090", engine=vllm,sglang, 'backend!=vulkan*',
context=8k..64k. 'benchsite table --dimensions' lists the names.`

func newTable() *cobra.Command {
	var opts generator.TableOptions
	cmd := &cobra.Command{
		Use:   "table [SITE] [WORD...]",
		Short: "Make a table across runs",
		Long: `Make a table across runs. With no words, it is the site's overview.

  rows=DIMENSION,...  columns=DIMENSION,...
  sort=best           or a dimension of the rows, or a column; -NAME reverses
` + fmt.Sprintf(queryHelp, "column"),
		Example: `  benchsite table
  benchsite table rows=model columns=backend phase=prefill context=512
  benchsite table ~/benchmarks rows=cell columns=label relative=vllm -o engines.md`,
		Args:              takesQuery,
		ValidArgsFunction: completeQuery,
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams = streams(cmd)
			opts.Site, opts.Words = splitQuery(args)
			return generator.Table(cmd.Context(), opts)
		},
	}
	cmd.Flags().BoolVar(&opts.Dimensions, "dimensions", false, "list the site's dimensions and their values")
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "text", "md", "csv", "json", "html")
	return cmd
}

func newPlot() *cobra.Command {
	var opts generator.PlotOptions
	cmd := &cobra.Command{
		Use:   "plot [SITE] WORD...",
		Short: "Draw a chart across runs",
		Long: `Draw a chart across runs.

  x=NAME              a dimension or a metric; one without an order gives bars
  lines=DIMENSION,...
` + fmt.Sprintf(queryHelp, "line"),
		Example: `  benchsite plot x=context lines=backend model='gpt-oss-20b*' phase=decode -o decode.svg
  benchsite plot x=model lines=engine phase=decode context=0 load=1 -o engines.png`,
		Args:              takesQuery,
		ValidArgsFunction: completeQuery,
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Streams = streams(cmd)
			opts.Site, opts.Words = splitQuery(args)
			return generator.Plot(cmd.Context(), opts)
		},
	}
	resultsFlag(cmd, &opts.Results)
	outputFlags(cmd, &opts.Format, &opts.Output, "svg", "png")
	return cmd
}

// splitQuery tells the optional SITE from the words of a query, which have an
// equals sign. A folder may have one too.
func splitQuery(args []string) (site string, words []string) {
	if len(args) > 0 && (!strings.Contains(args[0], "=") || isFolder(args[0])) {
		return args[0], args[1:]
	}
	return ".", args
}

// takesQuery refuses a site that is named among the words.
func takesQuery(_ *cobra.Command, args []string) error {
	if _, words := splitQuery(args); len(words) < len(args) {
		return nil
	}
	if i := slices.IndexFunc(args, func(word string) bool { return !strings.Contains(word, "=") }); i >= 0 && isFolder(args[i]) {
		return fmt.Errorf("%s comes after the query; put the site first", args[i])
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func completeQuery(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	site, _ := splitQuery(args)
	ctx, cancel := context.WithTimeout(cmd.Context(), completionWait)
	defer cancel()
	var words []string
	if len(args) > 0 || strings.IndexAny(typed, "./~") != 0 {
		words, _ = generator.QueryWords(ctx, site, typed)
	}
	switch {
	case len(words) == 0 && len(args) == 0:
		return nil, cobra.ShellCompDirectiveFilterDirs
	case !strings.Contains(typed, "="):
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
