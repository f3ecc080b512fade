package runner

import (
	"slices"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/host"
)

// isEarly reports whether a run was saved by a version that saw less: it knew no
// router, gateway, context parallelism, disabled cache, amd-smi or APU. What is
// seen better now is no change of the setup.
func isEarly(saved *run.Run) bool { return fact(saved, factContent) == "" }

func markCold(cells []run.Measurement) {
	for i := range cells {
		if cells[i].Cache == run.Warm {
			cells[i].Cache = run.Cold
		}
		markCold(cells[i].Repeats)
	}
}

// seenToday returns an early run as it would be described now, where the
// present setup explains the difference.
func (s *session) seenToday(early, now *run.Run) *run.Run {
	r, server := *early, s.info()
	relearn := func(name string) {
		r.Method.Facts = slices.DeleteFunc(slices.Clone(r.Method.Facts), func(f run.Fact) bool { return f.Name == name })
		r.Method.Facts = append(r.Method.Facts, run.Fact{Name: name, Value: fact(now, name)})
	}
	relearn(factCache)
	relearn(factGateway)
	router := server.OnDemand && r.Engine.Name == ""
	if router {
		r.Engine, r.Model.Name, r.Model.Repo = now.Engine, now.Model.Name, now.Model.Repo
		relearn(factContext)
	}
	if router || server.Gateway {
		relearn(factRequests)
	}
	if router || server.Gateway || server.KVPerGPU && s.budget() == 0 {
		r.Method.KVBudget = now.Method.KVBudget
	}
	r.Method.KVBudget *= max(1, server.ContextSplit)
	if h := r.Hardware; h.CPU != "" && h.CPU == now.Hardware.CPU && (h.GPU == "" || now.Hardware.Type == host.UnifiedMemory) {
		r.Hardware = now.Hardware
	}
	return &r
}
