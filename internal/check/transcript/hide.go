package transcript

import (
	"encoding/json"

	"mcpapp/internal/check/secret"
)

// Hide passes each text that came from the app through a function that takes secrets out.
func (t *Transcript) Hide(hide func(string) string) {
	hideJSON := func(document *json.RawMessage) {
		if *document != nil {
			*document = secret.HideInJSON(*document, hide)
		}
	}
	hideJSON(&t.Arguments)
	for i := range t.Steps {
		step := &t.Steps[i]
		step.Screen, step.Model, step.Failure = hide(step.Screen), hide(step.Model), hide(step.Failure)
		for j := range step.Calls {
			hideJSON(&step.Calls[j].Arguments)
		}
		for j := range step.Requests {
			hideJSON(&step.Requests[j].Params)
		}
		for j := range step.Console {
			step.Console[j] = hide(step.Console[j])
		}
	}
}
