package publish

import "benchsite/generator/internal/mask"

// Redact is [mask.URL].
func Redact(text string) string { return mask.URL(text) }

func redactFor(remote, text string) string { return mask.Credentials(remote, text) }
