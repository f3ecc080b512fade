package llamacpp

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// FailedLlamaBench returns what is known of a setup that gave no row.
func FailedLlamaBench(log []byte, model string) run.Run {
	r := loggedRun(log)
	r.Tool.Name, r.Method.Footnotes = "llama-bench", BenchNotes
	if model != "" {
		r.Model.Name, r.Engine.Quantization = model, QuantizationOf(model, "")
	}
	return r
}

// addLlamaBenchFailure keeps the failure that ended a table, whose last row gave last.
func addLlamaBenchFailure(s *reader.Source, t *reader.Table, last *reader.Record) {
	f := s.TableFailure(t)
	if f.Reason == "" {
		return
	}
	command := pasted.LastCommand(t.Before, "llama-bench")
	if last != nil && !concernsAnother(f, t, last) {
		s.AddFailure(*last, f, triedTests(command, t.Rows))
		return
	}
	r := FailedLlamaBench(t.Before, cmp.Or(f.Model, command.Model()))
	var tried []run.Measurement
	if last == nil {
		tried = triedTests(command, nil)
	}
	s.AddFailure(reader.Record{Run: r, Setup: reader.SetupOf(&r), Fragment: true, Timer: reader.Engine}, f, tried)
}

// concernsAnother reports whether the tool had gone on from the last row to another model.
func concernsAnother(f reader.Failure, t *reader.Table, last *reader.Record) bool {
	switch final := t.Rows[len(t.Rows)-1]; {
	case strings.Contains(f.Reason, "load model"):
		return true
	case f.Model == "":
		return false
	case final.Has("model_filename"):
		return f.Model != last.Run.Model.Name
	default:
		named := QuantizationOf(f.Model, "")
		return named != "" && named != QuantizationOf(f.Model, final.Text("model"))
	}
}

// triedTests returns the cells that a command planned, and no row has, at the
// depth where it stopped. It returns nil unless the command has one setup.
func triedTests(command pasted.Command, rows []reader.Row) []run.Measurement {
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
			for _, n := range strings.SplitN(value, ",", reader.MaxColumns) {
				lengths[flag] = append(lengths[flag], min(pasted.Digits(n), reader.MaxContext/2))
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
