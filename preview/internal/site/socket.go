package site

// The page does all its talking over one WebSocket. A browser allows only six HTTP
// connections to a host, which a few tabs or a few slow calls would use up.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"mcpapp/preview/internal/session"
)

// A Question is a message from the page. One with no endpoint withdraws the earlier one of its ID.
type Question struct {
	ID       int             `json:"id"`
	Endpoint string          `json:"endpoint,omitempty"`
	Body     json.RawMessage `json:"body,omitempty"`
}

// A Notice is a message to the page: an update, or what became of the question with an ID.
type Notice struct {
	Update   *session.Update   `json:"update,omitempty"`
	ID       int               `json:"id,omitempty"`
	Answer   any               `json:"answer,omitempty"`
	Problems []session.Problem `json:"problems,omitempty"`
}

// A line is the socket of one page.
type line struct {
	conn      *websocket.Conn
	live      *session.Session
	endpoints map[string]endpoint
	open      sync.Map // the function that withdraws each unanswered question, by ID
}

func socket(live *session.Session, endpoints map[string]endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return // Accept has answered
		}
		defer conn.CloseNow() //nolint:errcheck // The page has gone, or is about to find that mcpapp has.
		conn.SetReadLimit(maxRequestBytes)
		ctx, hangUp := context.WithCancel(r.Context())
		defer hangUp()
		l := &line{conn: conn, live: live, endpoints: endpoints}
		go func() {
			for update := range live.Updates(ctx) {
				l.send(ctx, Notice{Update: &update})
			}
		}()
		l.listen(ctx)
	}
}

func (l *line) listen(ctx context.Context) {
	for {
		var question Question
		if wsjson.Read(ctx, l.conn, &question) != nil {
			return
		}
		if question.Endpoint == "" {
			if withdraw, ok := l.open.Load(question.ID); ok {
				withdraw.(context.CancelFunc)()
			}
			continue
		}
		wanted, withdraw := context.WithCancel(ctx)
		l.open.Store(question.ID, withdraw)
		go func() {
			defer withdraw()
			defer l.open.Delete(question.ID)
			l.send(ctx, l.answer(wanted, question))
		}()
	}
}

func (l *line) answer(ctx context.Context, question Question) Notice {
	answer, ok := l.endpoints[question.Endpoint]
	if !ok {
		return Notice{ID: question.ID, Problems: l.live.Problems(fmt.Errorf("there is no endpoint %q", question.Endpoint))}
	}
	out, err := answer(ctx, question.Body)
	if err != nil {
		return Notice{ID: question.ID, Problems: l.live.Problems(err)}
	}
	return Notice{ID: question.ID, Answer: out}
}

func (l *line) send(ctx context.Context, notice Notice) {
	var text bytes.Buffer
	if encode(&text, notice) == nil {
		_ = l.conn.Write(ctx, websocket.MessageText, text.Bytes()) // a broken line shows in the next read
	}
}
