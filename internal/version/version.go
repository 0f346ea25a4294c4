// Package version tells which build of mcpapp this is.
package version

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker in a release build.
var release string

// String returns the version, without a leading "v".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
