package match

import (
	"benchsite/generator/internal/model/run"
)

func RowOf(k run.Key) run.Key {
	if k.Phase == run.EndToEnd && k.Context == 0 && k.OutputLength == 0 {
		return run.Key{Phase: k.Phase} // Its lengths are unknown, not 0.
	}
	return run.Key{Context: k.Context, OutputLength: k.OutputLength, CachedTokens: k.CachedTokens}
}
