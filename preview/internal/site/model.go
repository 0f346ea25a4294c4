package site

import (
	"context"
	"encoding/json"

	"mcpapp/internal/host/profile"
)

// A ModelRequest asks what a host gives its model of a result, a context update or a message.
type ModelRequest struct {
	Host    string          `json:"host"`
	Channel profile.Channel `json:"channel"`
	Sent    json.RawMessage `json:"sent"`
}

func modelInput(_ context.Context, request ModelRequest) (profile.Input, error) {
	host, err := profile.Lookup(request.Host)
	if err != nil {
		return profile.Input{}, err
	}
	return profile.ModelInput(request.Channel, request.Sent, host), nil
}
