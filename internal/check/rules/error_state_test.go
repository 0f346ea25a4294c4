package rules

import (
	"encoding/json"
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/host/record"
)

func TestAServersOwnErrorIsNotTakenForTheGoodResult(t *testing.T) {
	const text = "No room has the ID oakwood: use one from search_rooms"
	run := &record.Run{
		Result: json.RawMessage(`{"isError": true, "content": [{"type": "text", "text": "` + text + `"}]}`), IsError: true,
		Handshake: record.Handshake{Initialized: true}, Steps: []record.Step{{Screen: &record.Screen{Lines: []string{text}}}},
	}
	view := &facts.View{Runs: []*record.Run{run}}
	if f := unshownEnd(newDataIndex(view), view, stepOf(run, 0), record.ErrorResult); f.Message != "" {
		t.Errorf("a view that shows the error has the finding %q", f.Message)
	}
}
