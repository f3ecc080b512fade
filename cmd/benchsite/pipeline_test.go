//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"benchsite/internal/filetree"
	"benchsite/internal/needs"
	"benchsite/internal/synthetic"
)

// A terminal runs scripts in one folder, as a user or a CI machine does.
type terminal struct {
	t   *testing.T
	dir string
	env []string
}

func newTerminal(t *testing.T, env ...string) terminal {
	t.Helper()
	needs.Program(t, "install git", "git")
	needs.Program(t, "install bash", "bash")
	home := t.TempDir()
	filetree.Write(t, home, filetree.Tree{"gitconfig": "[user]\nname = Site Owner\nemail = owner@example.com\n[init]\ndefaultBranch = main\n"})
	isolated := []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + filepath.Join(home, "gitconfig"), "GOPROXY=off", "TMPDIR=" + home}
	return terminal{t, t.TempDir(), slices.Concat(os.Environ(), isolated, env)}
}

func (term terminal) with(env ...string) terminal {
	term.env = slices.Concat(term.env, env)
	return term
}

func (term terminal) try(shell, script string) (string, error) {
	cmd := exec.CommandContext(term.t.Context(), shell, "-ec", script)
	cmd.Dir, cmd.Env = term.dir, term.env
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (term terminal) run(script string) string {
	term.t.Helper()
	output, err := term.try("bash", script)
	if err != nil {
		term.t.Fatalf("%s\n%v:\n%s", script, err, output)
	}
	return output
}

func (term terminal) decode(file string, unmarshal func([]byte, any) error, into any) {
	term.t.Helper()
	if err := unmarshal([]byte(term.run("cat "+file)), into); err != nil {
		term.t.Fatal(err)
	}
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

type workflow struct {
	Env  map[string]string
	Jobs map[string]struct{ Steps []struct{ Name, Run string } }
}

// step returns the script of a workflow's step, after the workflow's settings.
func (term terminal) step(file, job, name string) string {
	term.t.Helper()
	var w workflow
	term.decode(".github/workflows/"+file, yaml.Unmarshal, &w)
	for _, step := range w.Jobs[job].Steps {
		if step.Name == name {
			return exports(w.Env) + step.Run
		}
	}
	term.t.Fatalf("%s has no step %q", job, name)
	return ""
}

func exports(env map[string]string) string {
	var script strings.Builder
	for name, value := range env {
		script.WriteString("export " + name + "='" + value + "'\n")
	}
	return script.String()
}

func TestWorkflowsPassActionlint(t *testing.T) {
	t.Parallel()
	needs.Program(t, "install it: micromamba create -p DIR -c conda-forge actionlint", "actionlint")
	newTerminal(t).run(`benchsite init --ci github; benchsite init --ci cloudflare
		actionlint .github/workflows/benchsite.yml .github/workflows/benchsite-cloudflare.yml`)
}

func TestPullRequestCheck(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	add := func(id, metadata string, scale float64) {
		filetree.Write(t, term.dir, filetree.Tree{"results/" + id + "/result.json": synthetic.Result(0, scale), "results/" + id + "/run.toml": metadata})
	}
	// propose merges the working tree as GitHub does, and returns the job's summary.
	propose := func() string {
		term.run(`git switch -qC proposal; git add .; git commit -q --allow-empty -m Propose; git switch -q main; git merge -q --no-ff -m Merge proposal`)
		job := term.with("RUNNER_TEMP="+t.TempDir(), "GITHUB_STEP_SUMMARY="+filepath.Join(t.TempDir(), "summary"))
		job.run(term.step("benchsite.yml", "check", "Check the results"))
		job.run(term.step("benchsite.yml", "check", "Put the diffs in the job summary"))
		return job.run(`cat "$GITHUB_STEP_SUMMARY"`)
	}
	term.run(`git init -q; git commit -q --allow-empty -m Begin; benchsite init --ci github`)
	add("nested/first", "date = 2026-01-01\nmodel.name = 'One'\nhardware.gpu = 'RTX 3090'", 1)
	add("other", "model.name = 'Two'", 1)
	add("old", "model.name = 'Three'", 1)
	first := strings.TrimSpace(term.run(`benchsite export results/nested/first --format csv | sed -n '2s/,.*//p'`))
	wantParts(t, propose(), "# New: `"+first+"`\n## One on RTX 3090", "# New: `other`\n## Two")
	wantParts(t, propose(), "No run changed.")

	add("second", "date = 2026-02-01\nmodel.name = 'One'\nhardware.gpu = 'RTX 3090'", 1.25)
	add("other", "model.name = 'Two'", 0.5)
	term.run("rm -r results/old")
	summary := propose()
	wantParts(t, summary, "# New: `second`", "+25.0%", "# Changed: `other`", "−50.0%", "# Removed: `old`")
	if strings.Contains(summary, "`"+first+"`\n") {
		t.Errorf("the summary has a run that did not change:\n%s", summary)
	}

	term.run("echo 'model = ' >results/other/run.toml")
	if output, err := term.try("bash", term.step("benchsite.yml", "check", "Check the results")); err == nil {
		t.Errorf("a broken file passed:\n%s", output)
	}
}

// goThatCopies stands in for "go install", with the benchsite that is on PATH.
const goThatCopies = `#!/bin/sh
test "$1 $2" = "install -C" && test -f "$3/$4/main.go" && mkdir -p "$GOBIN" && cp "$(command -v benchsite)" "$GOBIN"`

// TestInstall takes the way of a new user, and of each pipeline, from a git URL
// of this source to a published site.
func TestInstall(t *testing.T) {
	t.Parallel()
	source := newTerminal(t, "ROOT="+needs.Root())
	source.run(`for name in go.mod go.sum cmd generator internal themes; do cp -R "$ROOT/$name" .; done
		git init -q; git add .; git commit -qm Source`)
	temp := t.TempDir()
	ci := newTerminal(t, "SOURCE=file://"+source.dir, "RUNNER_TEMP="+temp, "GITHUB_PATH="+filepath.Join(temp, "path"))
	ci.run(`for host in github cloudflare gitlab netlify; do benchsite init --ci $host --source "$SOURCE"; done`)
	synthetic.Site(t, ci.dir, 2)

	// Compiling takes most of a minute, so only CI does it, and only once.
	stubs := t.TempDir()
	filetree.Write(t, stubs, filetree.Tree{"go": goThatCopies})
	ci.run("chmod +x " + filepath.Join(stubs, "go"))
	if !needs.All() {
		ci = ci.with("PATH=" + stubs + ":" + os.Getenv("PATH"))
	}
	ci.run(ci.step("benchsite.yml", "publish", "Install benchsite"))
	installed := strings.TrimSpace(ci.run(`cat "$GITHUB_PATH"`))
	ci = ci.with("PATH=" + stubs + ":" + installed + ":" + os.Getenv("PATH"))

	t.Run("user", func(t *testing.T) {
		user := newTerminal(t, "INSTALLED="+installed, "A="+synthetic.ID(0), "B="+synthetic.ID(1))
		user.run(`"$INSTALLED/benchsite" init`)
		synthetic.Site(t, user.dir, 2)
		wantParts(t, user.run(`PATH=$INSTALLED:$PATH
			benchsite build --strict
			benchsite diff "$A" "$B" --format json
			git init -q --bare "$TMPDIR/pages.git"
			benchsite publish --git "file://$TMPDIR/pages.git"
			git -C "$TMPDIR/pages.git" show gh-pages:index.html | cmp - public/index.html`,
		), "Built 2 runs", `"change_pct"`, "Published 2 runs")
	})

	const sitemap = "<loc>https://example.com/bench/</loc>"
	ci.run(ci.step("benchsite-cloudflare.yml", "publish", "Build the site") + "\ntest -f \"$RUNNER_TEMP/site/404.html\"")
	ci.with("BASE_URL=https://example.com/bench").run(ci.step("benchsite.yml", "publish", "Build the site"))
	wantParts(t, ci.run(`cat "$RUNNER_TEMP/site/sitemap.xml"`), sitemap)

	ci = ci.with("CI_PAGES_URL=https://example.com/bench", "CONTEXT=production", "URL=https://example.com/bench")
	for name, script := range map[string]string{"gitlab": gitlabScript(ci), "netlify": netlifyScript(ci)} {
		if output, err := ci.try("sh", script); err != nil {
			t.Fatalf("%s: %v:\n%s", name, err, output)
		}
		wantParts(t, ci.run("cat public/sitemap.xml; rm -r public"), sitemap)
	}
}

func gitlabScript(term terminal) string {
	var pipeline struct {
		Variables map[string]string
		Default   struct {
			Before []string `yaml:"before_script"`
		}
		Publish, Check struct {
			Pages  bool
			Script []string
		}
	}
	term.decode(".gitlab-ci.yml", yaml.Unmarshal, &pipeline)
	if !pipeline.Publish.Pages {
		term.t.Error("GitLab would not deploy what the job builds")
	}
	return exports(pipeline.Variables) + strings.Join(slices.Concat(pipeline.Default.Before, pipeline.Check.Script, pipeline.Publish.Script), "\n")
}

func netlifyScript(term terminal) string {
	var settings struct {
		Build struct {
			Command     string
			Environment map[string]string
		}
	}
	term.decode("netlify.toml", toml.Unmarshal, &settings)
	return exports(settings.Build.Environment) + settings.Build.Command
}

func TestPipelineSaysWhatToSet(t *testing.T) {
	t.Parallel()
	term := newTerminal(t)
	term.run("benchsite init --ci github")
	output, err := term.try("bash", term.step("benchsite.yml", "publish", "Install benchsite"))
	if err == nil {
		t.Error("installed from nowhere")
	}
	wantParts(t, output, "BENCHSITE_SOURCE: set it at the top of this workflow")
}
