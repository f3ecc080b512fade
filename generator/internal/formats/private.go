package formats

import (
	"benchsite/generator/internal/mask"
	"benchsite/generator/internal/text"
)

func hostOf(address string) string   { return mask.HostOf(address) }
func isLoopback(address string) bool { return mask.IsLoopback(address) }
func modelName(model string) string  { return text.Model(model) }

// withoutPlaces returns free text, such as a server's error message, as one
// short line without addresses, paths or the given host names.
func withoutPlaces(message string, hosts ...string) string {
	return clip(mask.Places(clip(message), hosts...))
}
