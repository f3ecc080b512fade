package formats

import "benchsite/generator/internal/mask"

// withoutPlaces returns free text, such as a server's error message, as one
// short line without addresses, paths or the given host names.
func withoutPlaces(message string, hosts ...string) string {
	return clip(mask.Places(clip(message), hosts...))
}
