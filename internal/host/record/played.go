package record

import (
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
)

// A Played is the load of a view, or one of a scenario's steps, as it went in a run.
type Played struct {
	// Step is the zero Step for the load.
	Step action.Step
	// Place is where it is written.
	Place diag.Place
	// End is how many of the run's Steps there were when it was over.
	End int
	// Failure is set if it could not be done, or did not hold. It is then the last.
	Failure *Failure
	// Outline is the screen that it left. It is kept only for a transcript.
	Outline []string
}

// A Failure says how a step of a scenario failed.
type Failure struct {
	// Reason says what was there instead, and Help what is nearest.
	Reason string `json:"reason"`
	Help   string `json:"help"`
}
