package formats

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
)

// failedLlamaBench returns what is known of a setup that gave no row.
func failedLlamaBench(log []byte, model string) run.Run {
	r := loggedRun(log)
	r.Tool.Name, r.Method.Footnotes = "llama-bench", llamaBenchNotes
	if model != "" {
		r.Model.Name, r.Engine.Quantization = model, quantizationOf(model, "")
	}
	return r
}

// addLlamaBenchFailure keeps the failure that ended a table, whose last row gave last.
func (s *source) addLlamaBenchFailure(t *table, last *Record) {
	f := s.tableFailure(t)
	if f.reason == "" {
		return
	}
	command := echoOf(t.before, "llama-bench")
	if last != nil && !f.concernsAnother(t, last) {
		s.addFailure(*last, f, triedTests(command, t.rows))
		return
	}
	r := failedLlamaBench(t.before, cmp.Or(f.model, command.model()))
	var tried []run.Measurement
	if last == nil {
		tried = triedTests(command, nil)
	}
	s.addFailure(Record{Run: r, Setup: setupOf(&r), Fragment: true, Source: Engine}, f, tried)
}

// concernsAnother reports whether the tool had gone on from the last row to another model.
func (f failure) concernsAnother(t *table, last *Record) bool {
	switch final := t.rows[len(t.rows)-1]; {
	case strings.Contains(f.reason, "load model"):
		return true
	case f.model == "":
		return false
	case final.has("model_filename"):
		return f.model != last.Run.Model.Name
	default:
		named := quantizationOf(f.model, "")
		return named != "" && named != quantizationOf(f.model, final.text("model"))
	}
}

// triedTests returns the cells that a command planned, and no row has, at the
// depth where it stopped. It returns nil unless the command has one setup.
func triedTests(command echo, rows []row) []run.Measurement {
	lengths := map[string][]int{"-p": {512}, "-n": {128}, "-d": {0}}
	short := strings.NewReplacer("--n-prompt", "-p", "--n-gen", "-n", "--n-depth", "-d")
	seen := map[string]bool{}
	for i := 0; i+1 < len(command); i++ {
		flag, value := short.Replace(command[i]), command[i+1]
		if !strings.HasPrefix(flag, "-") {
			continue
		}
		isLength := lengths[flag] != nil
		sweepsSetup, unreadable := !isLength && strings.Contains(value, ","), isLength && strings.Trim(value, "0123456789,") != ""
		if seen[flag] || sweepsSetup || unreadable {
			return nil
		}
		seen[flag] = true
		if isLength {
			lengths[flag] = nil
			for _, n := range strings.SplitN(value, ",", maxColumns) {
				lengths[flag] = append(lengths[flag], min(digits(n), maxContext/2))
			}
		}
	}
	if len(seen) == 0 {
		return nil
	}
	done := map[llamaBenchTest]bool{}
	for _, r := range rows {
		done[testOf(r)] = true
	}
	for _, depth := range lengths["-d"] {
		var tried []run.Measurement
		for i, n := range slices.Concat(lengths["-p"], lengths["-n"]) {
			test := llamaBenchTest{output: n, depth: depth}
			if i < len(lengths["-p"]) {
				test = llamaBenchTest{prompt: n, depth: depth}
			}
			if n > 0 && !done[test] {
				done[test], tried = true, append(tried, test.cell())
			}
		}
		if tried != nil {
			return tried
		}
	}
	return nil
}
