package diag

import "strings"

// An Obstacle is why something could not be checked.
type Obstacle struct {
	// Reason gives the cause, and then any particulars after a colon.
	Reason string `json:"reason"`
	// Help is the next step, if there is one that Flags do not tell.
	Help string `json:"help,omitempty"`
	// Flags are the arguments, unquoted, that would remove it, such as "--allow-call", "book_room".
	Flags []string `json:"-"`
}

// Cause returns the reason without its particulars.
func (o Obstacle) Cause() string {
	cause, _, _ := strings.Cut(o.Reason, ": ")
	return cause
}
