package explore

import (
	"fmt"
	"testing"

	"mcpapp/internal/host/driver"
)

func TestAReplayedWriteIsNotSentAgain(t *testing.T) {
	var kept keptAnswers
	sent := 0
	send := func() driver.Answer {
		sent++
		return driver.Answer{Result: fmt.Append(nil, sent)}
	}
	key := func(name string, nonce, repeat int) answerKey {
		return answerKey{name: name, arguments: fmt.Sprintf(`{"nonce": %d}`, nonce), repeat: repeat}
	}
	for _, c := range []struct {
		what string
		question
		want string
	}{
		{"the first write", question{key("pay", 1, 1), true, false, 0}, "1"},
		{"the second", question{key("pay", 2, 1), true, false, 1}, "2"},
		{"the first with a new key", question{key("pay", 3, 1), true, true, 0}, "1"},
		{"the second with a new key", question{key("pay", 4, 1), true, true, 1}, "2"},
		{"one more than were sent", question{key("pay", 5, 1), true, true, 7}, "2"},
		{"the first out of turn", question{key("pay", 1, 2), true, true, 1}, "1"},
		{"a write that no other mounting made", question{key("undo", 1, 1), true, true, 0}, "3"},
		{"a read", question{key("list", 1, 1), false, true, 0}, "4"},
		{"the same read", question{key("list", 1, 1), false, true, 0}, "4"},
		{"another read", question{key("list", 2, 1), false, true, 0}, "5"},
	} {
		if got := string(kept.answer(c.question, send)().Result); got != c.want {
			t.Errorf("%s got answer %s, want %s", c.what, got, c.want)
		}
	}
}
