package client

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"mcpapp/internal/mcp/mcptest"
)

func TestNoiseIsReportedAndSurvived(t *testing.T) {
	var noise []string
	server := scripted(t, mcptest.Script{Stdout: "listening\r\n\n{\"level\":\"info\"}\nloading... "})
	connected(t, server, Options{OnNoise: func(line string) { noise = append(noise, line) }})
	if want := []string{"listening", `{"level":"info"}`, "loading... "}; !slices.Equal(noise, want) {
		t.Errorf("got %q, want %q", noise, want)
	}
}

func TestAServerThatExitsAtOnce(t *testing.T) {
	_, err := Connect(t.Context(), child("dead"), Options{})
	explains(t, err, "exit status 7", "no database is configured")
}

func TestAServerThatNeverAnswers(t *testing.T) {
	t.Parallel()
	hang := map[string]mcptest.Fault{"server/discover": mcptest.Hang, "initialize": mcptest.Hang}
	ctx, cancel := context.WithTimeout(t.Context(), 2*discoveryPatience)
	defer cancel()
	_, err := Connect(ctx, scripted(t, mcptest.Script{Faults: hang}), Options{})
	explains(t, err, "did not answer")
}

func TestAServerThatDiesMidCall(t *testing.T) {
	c := connected(t, scripted(t, mcptest.Script{Faults: map[string]mcptest.Fault{"tools/call": mcptest.Exit}}), Options{})
	_, err := c.CallTool(t.Context(), "t", nil)
	explains(t, err, "exit status 3", "crashed in tools/call")
	select {
	case <-c.Done():
		explains(t, c.Err(), "exit status 3")
	case <-time.After(time.Minute):
		t.Error("the client does not know that the server is gone")
	}
}

func TestAServerThatFloodsStderr(t *testing.T) {
	c := connected(t, scripted(t, mcptest.Script{Faults: map[string]mcptest.Fault{"tools/list": mcptest.Flood, "ping": mcptest.Exit}}), Options{})
	if _, err := c.Tools(t.Context()); err != nil {
		t.Fatal(err)
	}
	_, err := c.Call(t.Context(), "ping", nil)
	if explains(t, err, "crashed in ping"); len(err.Error()) > 8<<10 {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
}

func TestMessageSize(t *testing.T) {
	t.Parallel()
	const overTheSDKsLimit = 17 << 20
	big := mustMarshal(map[string]string{"padding": strings.Repeat("x", overTheSDKsLimit)})
	c := connected(t, scripted(t, mcptest.Script{Answers: map[string]json.RawMessage{"ping": big}}), Options{})
	if got, err := c.Call(t.Context(), "ping", nil); err != nil || len(got) != len(big) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
	_, err := Connect(t.Context(), child("huge"), Options{})
	explains(t, err, "limit of 64 MiB")
}
