package main

import (
	"encoding/json"
	"errors"
	"flag"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"benchsite/internal/needs"
)

var update = flag.Bool("update", false, "rewrite the expected output inside the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"benchsite": main})
}

func TestScripts(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata", func(*testscript.Env) error { return nil })
}

// runScripts runs the workflows in a folder. $EXAMPLE is the example site.
func runScripts(t *testing.T, dir string, setup func(*testscript.Env) error) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLE", needs.Root())
			return setup(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await, "scatter": scatter},
	})
}

// await is the script command "await TEXT FILE", which waits until the file has the text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(ts.MkAbs(args[1])); strings.Contains(string(data), args[0]) {
			return
		}
	}
	ts.Fatalf("%s never had %q", args[1], args[0])
}

// scatter is the script command "scatter FILE". It gives the cells of a run.json
// repeats so far apart that resuming agrees with them, however busy the machine is.
func scatter(ts *testscript.TestScript, _ bool, args []string) {
	var saved map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &saved))
	for _, m := range saved["measurements"].([]any) {
		if cell := m.(map[string]any); cell["total_tps"] != nil {
			slow, fast := maps.Clone(cell), maps.Clone(cell)
			slow["total_tps"], fast["total_tps"] = 0.001, 1e9
			cell["repeats"] = []any{slow, fast}
		}
	}
	data, err := json.Marshal(saved)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o600))
}

// exits is the script command "exits CODE PROGRAM ARG...".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
