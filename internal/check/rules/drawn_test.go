package rules

import (
	"encoding/json"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
)

func TestAVariationOfAnUndrawnSampleIsNotJudgedByItsLook(t *testing.T) {
	showing := func(variation record.Variation, line string) *record.Run {
		return &record.Run{
			Origin: record.Origin{Data: record.FromSample, Variation: variation}, Result: json.RawMessage(`{"content": []}`),
			Handshake: record.Handshake{Initialized: true}, Steps: []record.Step{{Screen: &record.Screen{Lines: []string{line}}}},
		}
	}
	for plain, want := range map[string]bool{"Setting up failed": true, "Three forms": false} {
		empty, failed := showing(record.Empty, "No forms"), showing(record.ErrorResult, "That failed")
		view := &facts.View{Runs: []*record.Run{showing("", plain), empty, failed}}
		if got := newDataIndex(view).failsOnSample(view, stepOf(empty, 0)); got != want {
			t.Errorf("after %q, the empty variation is passed over: %v", plain, got)
		}
		if newDataIndex(view).failsOnSample(view, stepOf(failed, 0)) {
			t.Errorf("after %q, the screen for an error is passed over", plain)
		}
	}
}
