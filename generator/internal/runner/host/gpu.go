package host

import (
	"context"
	"encoding/json"
	"math"
	"os/exec"
	"strings"
	"time"

	"benchsite/generator/internal/model/run"
)

const mebibyte = 1 << 20

// A gpu is what a vendor's tool says of one GPU at one moment.
type gpu struct {
	index        int
	name, driver string
	// unified is set when it shares the system's memory. Its own is then only
	// what the firmware set aside.
	unified               bool
	totalBytes, usedBytes run.Number // of its own memory
	borrowedBytes         run.Number // in use of the system's memory
	limitW, drawW         run.Number
	temperatureC          run.Number
	clockMHz              run.Number
	throttled             run.Number // 1 while it is slowed by heat, else 0
}

// A tool lists the GPUs. It lists none where its program is missing or fails.
type tool func(context.Context) []gpu

// tools puts rocm-smi before its successor, so that a machine with both keeps
// the names and indexes of its earlier runs.
func tools() []tool { return []tool{nvidiaSMI, rocmSMI, new(amdSMI).gpus} }

// memoryInUse is missing for unified memory unless both of its parts are known.
func (g gpu) memoryInUse() run.Number {
	if g.unified {
		return sum(g.usedBytes, g.borrowedBytes)
	}
	return g.usedBytes
}

func output(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.WaitDelay = time.Second
	printed, err := command.Output()
	if state := command.ProcessState; state != nil {
		toolTime.Add(int64(state.UserTime() + state.SystemTime()))
	}
	if err != nil {
		return ""
	}
	return string(printed)
}

// jsonIn returns the JSON value in a program's output, where warnings may stand round it.
func jsonIn(printed string) any {
	for rest := printed; rest != ""; _, rest, _ = strings.Cut(rest, "\n") {
		var value any
		if strings.ContainsAny(rest[:1], "[{") && json.NewDecoder(strings.NewReader(rest)).Decode(&value) == nil {
			return value
		}
	}
	return nil
}

// anyActive returns 1 if one of some states is active, 0 if one is not, and
// nothing if the GPU reports none of them.
func anyActive(states ...string) (active run.Number) {
	for _, state := range states {
		switch strings.ToLower(state) {
		case "active", "true":
			return run.Of(1)
		case "not active", "inactive", "false":
			active = run.Of(0)
		}
	}
	return active
}

// sum is missing unless both of its terms are known.
func sum(a, b run.Number) run.Number { return run.Of(a.Or(math.NaN()) + b.Or(math.NaN())) }
