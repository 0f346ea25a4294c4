package action

// A Choice is one thing that a user could do on a screen: use a control, or fill a form and send it.
type Choice struct {
	// Kind is the same for the same choice on another screen, and for controls that only repeat a row.
	Kind string `json:"kind"`
	// Name names its control in a message.
	Name string `json:"name"`
	// Rank orders the choices of one screen. A form comes early, and what may narrow a list late.
	Rank     int  `json:"rank"`
	Disabled bool `json:"disabled,omitempty"`
	// Advances is set for a plain button, which may lead further each time, as Next does.
	Advances bool `json:"advances,omitempty"`
	// Form is set for a button that is used after the fields before it have been filled.
	Form bool `json:"form,omitempty"`
}
