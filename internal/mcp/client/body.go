package client

import (
	"bufio"
	"bytes"
	"io"
	"mime"
	"net/http"
	"slices"
)

const eventStream = "text/event-stream"

func mediaTypeOf(response *http.Response) string {
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return mediaType
}

// A vettedBody passes each message in a response through [Conn.vet] on its way to the SDK.
type vettedBody struct {
	io.Closer
	next    func() ([]byte, error)
	unread  []byte
	failure error
}

func vetted(response *http.Response, vet func([]byte) []byte) io.ReadCloser {
	source := bufio.NewReader(http.MaxBytesReader(nil, response.Body, MaxMessageBytes))
	body := &vettedBody{Closer: response.Body}
	if mediaTypeOf(response) == eventStream {
		body.next = func() ([]byte, error) {
			line, err := source.ReadBytes('\n')
			if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && err == nil {
				line = slices.Concat([]byte("data: "), vet(bytes.TrimSpace(data)), []byte("\n"))
			}
			return line, err
		}
		return body
	}
	body.next = func() ([]byte, error) {
		whole, err := io.ReadAll(source)
		if err != nil {
			return nil, err
		}
		return vet(whole), io.EOF
	}
	return body
}

func (b *vettedBody) Read(p []byte) (int, error) {
	if len(b.unread) == 0 && b.failure == nil {
		b.unread, b.failure = b.next()
	}
	if len(b.unread) == 0 {
		return 0, b.failure
	}
	n := copy(p, b.unread)
	b.unread = b.unread[n:]
	return n, nil
}
