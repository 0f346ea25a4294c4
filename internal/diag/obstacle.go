package diag

// An Obstacle is why something could not be checked.
type Obstacle struct {
	Reason string `json:"reason"`
	// Flags are the arguments, unquoted, that would remove it, such as "--allow-call", "book_room".
	Flags []string `json:"-"`
}
