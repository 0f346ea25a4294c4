// Package lint finds the faults that would break an MCP App in a host, or keep
// the model from knowing what the user sees.
//
// It does no harm. It calls a tool only if the user asks for that or it is read-only,
// and holds back any other call that a view makes.
package lint

import (
	"time"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/report"
	"mcpapp/internal/diag"
	"mcpapp/internal/project"
)

// DefaultTimeout is the Timeout of Options that set none.
const DefaultTimeout = 30 * time.Second

// Options say what to lint and how. The zero value lints the nearest mcpapp.json.
type Options struct {
	Target Target
	// Hosts names the host profiles to check for, or "all". They replace the project's.
	Hosts []string
	// Calls are tool calls to make, each written TOOL or TOOL=JSON.
	Calls []string
	// Scenarios, if any, names the only ones of the project's to play. No other tool is then called, unless Calls names it.
	Scenarios []string
	// CallAll calls every UI tool, and whatever a view calls as it loads, except tools with destructiveHint.
	CallAll bool
	// AllowCalls names tools that a view may call although they are not read-only.
	AllowCalls []string
	// AllowOrigins are taken as declared in every view's CSP.
	AllowOrigins []string

	// NoBrowser leaves out the checks that run the views.
	NoBrowser bool
	// Offline keeps the browser from every origin, declared or not, except that of the server itself if it is on loopback.
	Offline bool
	// Screenshots is a folder for a picture of each state of each view.
	Screenshots string
	// Gallery adds to the report the pictures and the model's input that its HTML form shows.
	Gallery bool

	// Snapshot is a file in which to save the app's declarations and views.
	Snapshot string
	// Against is the last release, to check this one against: such a file, or a server's URL.
	Against string

	// Submit names a host, "claude" or "chatgpt", whose directory's conditions are checked too.
	Submit string

	// Timeout bounds each wait: for the server to start, for a request, for a view.
	Timeout time.Duration
	// Progress, if set, is told what is being done. It may be called concurrently.
	Progress func(status string)
}

type (
	// A Target is HTML files, a server's URL or command, or a project file.
	Target = project.Target
	// A Report is the outcome of a run. It marshals to the documented JSON.
	Report = report.Report
	// A Finding is one fault, with its place and the way out.
	Finding = diag.Diagnostic
	// Checked is a tool and view that a run covered.
	Checked = report.Checked
	// A Skip is a check that could not be made, and so has not passed.
	Skip = facts.Skip
	// A Condition is one that a directory sets, and that a person must check.
	Condition = directory.Condition
)
