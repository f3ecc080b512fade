package generator

import (
	"runtime/debug"
	"strings"
)

// version is set by the release script, through the linker.
var version string

// Version returns the release of benchsite, or "devel" outside one.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == "benchsite" && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
