package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/shell"

	"benchsite/internal/needs"
)

var (
	fenced     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan   = regexp.MustCompile("`[^`\n]+`")
	heading    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	link       = regexp.MustCompile(`\]\(([^)]+)\)`)
	flagName   = regexp.MustCompile("`(--?[a-z][a-z0-9-]*)")
	invocation = regexp.MustCompile(`(?m)^\s*(?:go run \./cmd/)?(benchsite .*)$`)
)

// manual returns the README and the pages under docs/, by path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	root := os.DirFS(needs.Root())
	paths, _ := fs.Glob(root, "docs/*.md") // The pattern is well formed.
	pages := map[string]string{}
	for _, page := range append(paths, "README.md") {
		text, err := fs.ReadFile(root, page)
		if err != nil {
			t.Fatal(err)
		}
		pages[page] = string(text)
	}
	return pages
}

// blocks returns a page's fenced code of one language.
func blocks(page, language string) string {
	var code strings.Builder
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		if block[1] == language {
			code.WriteString(block[2])
		}
	}
	return code.String()
}

// commandLines returns the arguments of each call of benchsite in a script, with ~ as home.
func commandLines(t *testing.T, script, home string) (lines [][]string) {
	t.Helper()
	for _, line := range invocation.FindAllStringSubmatch(script, -1) {
		words, err := shell.Fields(line[1], func(name string) string { return map[string]string{"HOME": home}[name] })
		if err != nil {
			t.Fatalf("%s: %v", line[1], err)
		}
		lines = append(lines, words[1:])
	}
	return lines
}

// ownCommands leaves out those that cobra brings.
func ownCommands() []*cobra.Command {
	return slices.DeleteFunc(newRoot(nil).Commands(), func(cmd *cobra.Command) bool {
		return cmd.Name() == "help" || cmd.Name() == "completion"
	})
}

func TestManualHasEveryCommandAndFlag(t *testing.T) {
	t.Parallel()
	page := manual(t)["docs/commands.md"]
	section := func(title string) string {
		_, text, _ := strings.Cut(page, "\n## "+title+"\n")
		text, _, _ = strings.Cut(text, "\n## ")
		return text
	}
	for _, cmd := range ownCommands() {
		if !strings.Contains(page, "](#"+cmd.Name()+")") {
			t.Errorf("the list of commands lacks %s", cmd.Name())
		}
		text := section(cmd.Name())
		for _, named := range flagName.FindAllStringSubmatch(text, -1) {
			if long, ok := strings.CutPrefix(named[1], "--"); ok && cmd.Flag(long) == nil {
				t.Errorf("%s has no %s", cmd.Name(), named[1])
			}
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			spelling := "`--" + flag.Name + "[ `]"
			if !regexp.MustCompile(spelling).MatchString(text) {
				t.Errorf("the section on %s lacks --%s", cmd.Name(), flag.Name)
			}
			if flag.Shorthand != "" {
				spelling = "`-" + flag.Shorthand + "`, " + spelling
			}
			if !regexp.MustCompile(`(?m)^\| [^|]*` + spelling).MatchString(text + section("Shared flags")) {
				t.Errorf("no row explains %s of %s", spelling, cmd.Name())
			}
		})
	}
}

func TestManualLinksResolve(t *testing.T) {
	t.Parallel()
	pages := manual(t)
	for name, page := range pages {
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("the README does not link to %s", name)
		}
		prose := codeSpan.ReplaceAllString(fenced.ReplaceAllString(page, ""), "")
		for _, found := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(found[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(found[1], "#")
			target := path.Join(path.Dir(name), cmp.Or(file, path.Base(name)))
			if _, err := fs.Stat(os.DirFS(needs.Root()), target); err != nil || anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: the link to %s leads nowhere", name, found[1])
			}
		}
	}
}

// anchors returns those that GitHub gives a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, found := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func TestExamplesAreWellFormed(t *testing.T) {
	t.Parallel()
	scripts := []string{newRoot(nil).Example}
	for _, cmd := range ownCommands() {
		scripts = append(scripts, cmd.Example)
	}
	for _, page := range manual(t) {
		scripts = append(scripts, blocks(page, "sh"))
	}
	for _, args := range commandLines(t, strings.Join(scripts, "\n"), "home") {
		cmd, rest, err := newRoot(nil).Find(args)
		if err == nil {
			err = cmd.ParseFlags(rest)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if err != nil {
			t.Errorf("benchsite %s: %v", strings.Join(args, " "), err)
		}
	}
}

// TestReadmeCommands runs those that need no server, in a clone of the example
// site whose owner has the README's rule and a log in ~/benchmarks.
func TestReadmeCommands(t *testing.T) {
	t.Parallel()
	needs.Program(t, "install git", "git")
	readme := manual(t)["README.md"]
	const prepare = `env GIT_CONFIG_NOSYSTEM=1
cp $EXAMPLE/results/grid/test-3M__threads-1__keys-f16.log benchmarks
exec git init --bare origin.git
cd clone
cp $EXAMPLE/benchsite.toml .
exec git init
exec git remote add origin ../origin.git
`
	var steps []string
	for _, args := range commandLines(t, blocks(readme, "sh"), "..") {
		if args[0] != "serve" && args[0] != "run" {
			steps = append(steps, "exec benchsite '"+strings.Join(args, "' '")+"'\nstdout .\n! stderr warning\n")
		}
	}
	if len(steps) == 0 {
		t.Fatal("found no command in the README")
	}
	dir := t.TempDir()
	script := prepare + strings.Join(steps, "") + "-- benchmarks/defaults.toml --\n" + blocks(readme, "toml")
	if err := os.WriteFile(filepath.Join(dir, "readme.txtar"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	runScripts(t, dir, func(env *testscript.Env) error {
		var errs []error
		for _, folder := range []string{"results", "content"} {
			errs = append(errs, os.CopyFS(filepath.Join(env.WorkDir, "clone", folder), os.DirFS(filepath.Join(needs.Root(), folder))))
		}
		return errors.Join(errs...)
	})
}

// TestTheFirstWalk follows docs/start.md in a folder of the example's logs.
func TestTheFirstWalk(t *testing.T) {
	t.Parallel()
	needs.Program(t, "install git", "git")
	walk := manual(t)["docs/start.md"]
	steps := []string{"env GIT_CONFIG_NOSYSTEM=1", "exec git init --bare origin.git", "cd mine", "exec git init", "exec git remote add origin ../origin.git"}
	for _, args := range commandLines(t, blocks(walk, "sh"), "..") {
		switch args[0] {
		case "serve":
			continue
		case "publish":
			steps = append(steps, "mkdir content", "cp ../index.md content")
		}
		steps = append(steps, "exec benchsite '"+strings.Join(args, "' '")+"'", "! stderr warning")
		if args[0] == "init" {
			_, rule, _ := strings.Cut(blocks(walk, "toml"), "[[match]]")
			written := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(rule)), "\n", `\n`)
			steps = append(steps, "grep '"+written+"' defaults.toml", "cp ../defaults.toml .")
		}
	}
	script := strings.Join(steps, "\n") + "\nexec git -C ../origin.git show gh-pages:index.html\nstdout 'decodes at <a [^>]*>[\\d,.]+ tok/s'\nstdout 'by keys and threads'\n"
	dir := t.TempDir()
	script += "-- defaults.toml --\n" + blocks(walk, "toml") + "\n-- index.md --\n" + blocks(walk, "markdown")
	if err := os.WriteFile(filepath.Join(dir, "start.txtar"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	runScripts(t, dir, func(env *testscript.Env) error {
		mine := filepath.Join(env.WorkDir, "mine")
		return errors.Join(os.CopyFS(mine, os.DirFS(filepath.Join(needs.Root(), "results", "grid"))), os.Remove(filepath.Join(mine, "defaults.toml")))
	})
}

func TestReadmeTableIsCurrent(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	if code := execute(t.Context(), []string{"readme", filepath.Join(needs.Root(), "README.md"), "--site", needs.Root(), "--check"}, &out, &out); code != exitDone {
		t.Error(out.String())
	}
}
