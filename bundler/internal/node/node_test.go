package node

import (
	"strings"
	"testing"
)

func TestRepliesAreToldFromOtherOutput(t *testing.T) {
	first, second := make(chan Reply, 1), make(chan Reply, 1)
	c := &child{pending: map[int]chan Reply{1: first, 2: second}}
	c.readReplies(strings.NewReader(`{"id": 1, "code": "a plugin's log"}` + "\n" +
		"no line break" + replyMark + `{"id": 2, "code": "two"}` + "\n" +
		replyMark + `{"id": 1, "code": ["one"]}` + "\n"))
	if len(c.pending) > 0 {
		t.Fatalf("%d requests were not answered", len(c.pending))
	}
	if got := <-first; got.Error == nil || !strings.Contains(got.Error.Message, "malformed") {
		t.Errorf("the first reply is %+v, want an error", got)
	}
	if got := <-second; got.Code != "two" {
		t.Errorf("the second reply is %+v", got)
	}
}

func TestWithoutNode(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	runner := NewRunner(t.TempDir())
	defer runner.Close()
	if _, err := runner.Run(t.Context(), Request{Task: Vue}); err == nil || !strings.Contains(err.Error(), "need Node.js") {
		t.Errorf("got %v", err)
	}
}
