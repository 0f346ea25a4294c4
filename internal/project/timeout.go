package project

import (
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// How long a server has to start, unless the user says otherwise.
const (
	usualStart = 30 * time.Second
	// slowStart is for a command that may first compile or download.
	slowStart = 3 * time.Minute
)

var slowLaunchers = strings.Fields("bunx cargo docker dotnet go gradle gradlew mvn npx pipx uv uvx")

// StartTimeout returns how long the server may take to give its first answer.
func (s *Server) StartTimeout() time.Duration {
	if len(s.Command) > 0 && slices.Contains(slowLaunchers, strings.TrimSuffix(filepath.Base(s.Command[0]), ".exe")) {
		return slowStart
	}
	return usualStart
}
