package rules

import (
	"fmt"

	"mcpapp/internal/diag"
)

var stdoutNoise = &Rule{
	Name:     "stdout-noise",
	Severity: diag.Warning,
	Summary:  "a stdio server writes anything but JSON-RPC on stdout",
	Why: `Standard output is the connection. Some clients skip a line that is no message, but others,
such as the Go SDK's, drop the connection at the first one. A launcher can be the culprit too:
` + "`npm run`" + ` prints a banner unless it is given --silent.`,
	Bad:   Example{Stdout: "Forecast server is ready"},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		server := p.App.Server
		if server == nil || server.NoiseLines == 0 {
			return
		}
		message := fmt.Sprintf("the server wrote %s on stdout, which is not JSON-RPC", quote(server.Noise))
		if server.NoiseLines > 1 {
			message = fmt.Sprintf("the server wrote lines that are not JSON-RPC on stdout, the first being %s", quote(server.Noise))
		}
		p.Report(Finding{Message: message, Help: "log to stderr: console.error, print(..., file=sys.stderr), or Go's log package"})
	},
}
