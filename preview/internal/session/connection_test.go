package session

import (
	"context"
	"errors"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mcpapp/internal/project"
)

func TestTextOnlyWhileTheServerIsBeingStopped(t *testing.T) {
	run, stop := context.WithCancel(t.Context())
	defer stop()
	server := mcp.NewServer(&mcp.Implementation{Name: "harbour", Version: "1"}, nil)
	c, _, err := connect(run, endpoint{server: &project.Server{InProcess: server}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer c.close()
	stop()
	if client, err := c.textOnly(); !errors.Is(err, errStopped) {
		t.Errorf("got %v, %v", client, err)
	}
}
