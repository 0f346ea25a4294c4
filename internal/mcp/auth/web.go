package auth

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"mcpapp/internal/web/csp"
)

const (
	// requestTimeout bounds each request for metadata, a registration or a token.
	requestTimeout = 20 * time.Second
	maxAnswerBytes = 1 << 20
	maxRedirects   = 10
)

// A web makes one task's requests, one after another, to the addresses that a server names.
// It remembers the last exchange, of which the SDK's errors tell too little.
type web struct {
	server *Server
	last   exchange
}

type exchange struct {
	url    string
	status int
	body   []byte
	// sentBasicAuth is set if the request had a client's secret in a header.
	sentBasicAuth bool
	// unreachable is set if there was no answer.
	unreachable error
}

func (w *web) client() *http.Client {
	w.last = exchange{}
	return &http.Client{Transport: w, CheckRedirect: checkRedirect, Timeout: requestTimeout}
}

func (w *web) RoundTrip(request *http.Request) (*http.Response, error) {
	w.last = exchange{url: request.URL.String()}
	_, _, w.last.sentBasicAuth = request.BasicAuth()
	if err := w.server.checkAddress(w.last.url); err != nil {
		return nil, err
	}
	request = request.Clone(request.Context())
	if csp.Origin(request.URL) == csp.Origin(w.server.url) {
		w.server.endpoint.AddHeaders(request)
	}
	request.Close = true // the next request may be an hour away
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		defer response.Body.Close()
		w.last.body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	}
	if err != nil {
		w.last.unreachable = fmt.Errorf("cannot reach %s: %w", w.server.secrets.Redact(quote(w.last.url)), err)
		return nil, err
	}
	w.last.status, response.Body = response.StatusCode, io.NopCloser(bytes.NewReader(w.last.body))
	return response, nil
}

// checkRedirect keeps a POST, which holds a secret or gets one, at its origin.
func checkRedirect(request *http.Request, via []*http.Request) error {
	switch {
	case len(via) >= maxRedirects:
		return fmt.Errorf("it redirects more than %d times", maxRedirects)
	case via[0].Method == http.MethodPost && csp.Origin(request.URL) != csp.Origin(via[0].URL):
		return errors.New("it redirects to another origin")
	}
	return nil
}

// checkAddress fails for an address to which neither a secret nor the user's browser should go.
// A server elsewhere has no business with the services on this machine.
func (s *Server) checkAddress(address string) error {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "":
		return errors.New("it is not an absolute URL")
	case csp.IsLoopback(u) && !csp.IsLoopback(s.url):
		return errors.New("it is on loopback, and the server is not")
	case u.Scheme != "https" && (u.Scheme != "http" || !csp.IsLoopback(u)):
		return errors.New("it does not use https")
	}
	return nil
}

// explain says what went wrong with the last exchange, which gave err.
func (w *web) explain(err error) string {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	} else if w.last.status >= http.StatusMultipleChoices {
		return fmt.Sprintf("it answers %d %s", w.last.status, http.StatusText(w.last.status))
	}
	return err.Error()
}
