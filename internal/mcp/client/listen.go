package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// reopenInterval is the least time from opening a stream of notifications to opening the next.
const reopenInterval = time.Second

var errNoStream = errors.New("the server offers no stream of notifications")

// listen does what it takes to be sent notifications. Only on stdio, under the
// older revision, is that nothing. A server that refuses merely sends none.
func (c *Conn) listen() {
	if c.envelope != nil {
		c.subscribe()
	} else if link, ok := c.link.(*httpLink); ok {
		c.follow(link)
	}
}

// subscribe keeps a request open. One that breaks off is made again, which ends
// the connection if the server has gone.
func (c *Conn) subscribe() {
	for {
		started := time.Now()
		_, err := c.Call(c.alive, "subscriptions/listen", map[string]any{
			"notifications": map[string]bool{"toolsListChanged": true, "resourcesListChanged": true, "promptsListChanged": true},
		})
		if _, refused := errors.AsType[*RPCError](err); refused || err == nil || time.Since(started) < reopenInterval {
			return
		}
	}
}

// follow keeps a GET open, and ends the connection if the server has gone when that is opened again.
func (c *Conn) follow(link *httpLink) {
	pace := time.NewTicker(reopenInterval)
	defer pace.Stop()
	// The first refusal says nothing of the session: a server with no route for GET sends a 404 too.
	if link.stream(c.alive, c.handle) != nil {
		return
	}
	var err error
	for err == nil {
		select {
		case <-pace.C:
			err = link.stream(c.alive, c.handle)
		case <-c.alive.Done():
			return
		}
	}
	if lost, ok := errors.AsType[lostError](err); ok {
		c.end(lost)
	}
}

// openStream asks for what the server sends unasked. The SDK would, but only for a session of its own.
func (l *httpLink) openStream(ctx context.Context) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.server.URL, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", eventStream)
	if session := l.SessionID(); session != "" {
		request.Header.Set(sessionHeader, session)
	}
	response, err := (&http.Client{Transport: l}).Do(request)
	if err != nil {
		return nil, err
	}
	if mediaTypeOf(response) != eventStream {
		response.Body.Close()
		return nil, errNoStream
	}
	return response.Body, nil
}

// stream hands on the server's messages until they stop. It fails only if the stream cannot be opened.
func (l *httpLink) stream(ctx context.Context, handle func(*jsonrpc.Request)) error {
	events, err := l.openStream(ctx)
	if err != nil {
		return err
	}
	defer events.Close()
	readEvents(events, func(data []byte) {
		message, _ := jsonrpc.DecodeMessage(data) // some events only keep the stream alive
		if request, ok := message.(*jsonrpc.Request); ok {
			handle(request)
		}
	})
	return nil
}

// readEvents passes on the data of each server-sent event.
func readEvents(stream io.Reader, receive func(data []byte)) {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, MaxMessageBytes)
	lines.Split(splitLinesOnce())
	var data []byte
	for lines.Scan() {
		if part, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(append(data, part...), '\n')
		} else if len(lines.Bytes()) == 0 {
			receive(data)
			data = nil
		}
	}
}
