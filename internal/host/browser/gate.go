package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// Limits on a request that the gate makes.
const (
	RequestTimeout  = 10 * time.Second
	MaxResponseSize = 32 << 20
)

// maxMisses bounds the record of failed requests.
const maxMisses = 200

// A Gate decides which of a tab's requests are made. It makes only GET requests,
// and none at all until Admit is called.
type Gate struct {
	page   Page
	client *http.Client

	mu      sync.Mutex
	admit   func(*url.URL) error
	misses  []Miss
	loading map[network.RequestID]time.Time // when each began
}

// A Miss is a request that the gate refused, or made in vain.
type Miss struct {
	URL  *url.URL
	Type network.ResourceType
	Err  error
}

func newGate(p Page) *Gate {
	// A redirect goes back to the browser, so that its target comes through the gate too.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Gate{
		page:    p,
		client:  &http.Client{Timeout: RequestTimeout, CheckRedirect: stay},
		admit:   func(*url.URL) error { return errors.New("is not admitted") },
		loading: map[network.RequestID]time.Time{},
	}
}

// Admit lets through the URLs for which admit returns no error, and forgets earlier requests.
func (g *Gate) Admit(admit func(*url.URL) error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.admit, g.misses = admit, nil
	clear(g.loading)
}

// Misses returns the requests that failed since Admit was called.
func (g *Gate) Misses() []Miss {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.misses
}

// Loading reports whether the page is waiting for a request that can still be answered.
func (g *Gate) Loading() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.loading, func(_ network.RequestID, began time.Time) bool { return time.Since(began) > RequestTimeout+time.Second })
	return len(g.loading) > 0
}

// guard takes over a tab's requests, until ctx ends.
func (g *Gate) guard(ctx context.Context, session cdp.Session) error {
	err := chromedp.Listen(ctx, func(event any) {
		if paused, ok := event.(*fetch.EventRequestPaused); ok {
			go g.answer(ctx, session, paused)
		} else {
			g.track(event)
		}
	})
	if err == nil {
		_, err = cdp.Call(ctx, session, fetch.Enable, fetch.EnableParams{})
	}
	return err
}

// track follows the page's own account of its requests. Unlike the arrivals at the
// gate, that is in order with the page's answers to calls.
func (g *Gate) track(event any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		// Only a worker has no loader, and the page never hears how its requests end.
		if e.LoaderID != "" && strings.HasPrefix(e.Request.URL, "http") {
			g.loading[e.RequestID] = time.Now()
		}
	case *network.EventResponseReceived:
		// These end only when they are read, which may be never.
		if e.Type == network.ResourceTypeFetch || e.Type == network.ResourceTypeMedia {
			delete(g.loading, e.RequestID)
		}
	case *network.EventLoadingFinished:
		delete(g.loading, e.RequestID)
	case *network.EventLoadingFailed:
		delete(g.loading, e.RequestID)
	}
}

// answer drops its own errors: they only say that the page no longer wants the response.
func (g *Gate) answer(ctx context.Context, session cdp.Session, paused *fetch.EventRequestPaused) {
	response, err := g.respond(ctx, paused.Request)
	if err == nil {
		response.RequestID = paused.RequestID
		_, _ = cdp.Call(ctx, session, fetch.FulfillRequest, response)
		return
	}
	if u, parseErr := url.Parse(paused.Request.URL); parseErr == nil {
		g.mu.Lock()
		if len(g.misses) < maxMisses {
			g.misses = append(g.misses, Miss{URL: u, Type: paused.ResourceType, Err: err})
		}
		g.mu.Unlock()
	}
	failure := fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonInternetDisconnected}
	_, _ = cdp.Call(ctx, session, fetch.FailRequest, failure)
}

// errUnanswered stands for every failure of the network, whose own words differ from run to run.
var errUnanswered = errors.New("got no answer")

func (g *Gate) respond(ctx context.Context, wanted *network.Request) (fetch.FulfillRequestParams, error) {
	if wanted.URL == g.page.URL {
		return fulfilment(http.StatusOK, http.Header{"Content-Type": {"text/html; charset=utf-8"}}, []byte(g.page.HTML)), nil
	}
	var none fetch.FulfillRequestParams
	request, err := g.admitted(ctx, wanted)
	if err != nil {
		return none, err
	}
	response, err := g.client.Do(request)
	if err != nil {
		return none, errUnanswered
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusInternalServerError {
		return none, fmt.Errorf("got status %d", response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxResponseSize+1))
	switch {
	case err != nil:
		return none, errUnanswered
	case len(body) > MaxResponseSize:
		return none, fmt.Errorf("got more than %d MiB", MaxResponseSize>>20)
	}
	return fulfilment(response.StatusCode, response.Header, body), nil
}

// admitted returns the request to make for the one that the browser wants, or why there is none.
func (g *Gate) admitted(ctx context.Context, wanted *network.Request) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, wanted.URL, nil)
	if err != nil {
		return nil, errUnanswered
	}
	g.mu.Lock()
	admit := g.admit
	g.mu.Unlock()
	if err := admit(request.URL); err != nil {
		return nil, err
	}
	if wanted.Method != http.MethodGet {
		return nil, errors.New("was not made, since only GET requests are")
	}
	for name, value := range wanted.Headers {
		request.Header.Set(name, fmt.Sprint(value))
	}
	if request.Header.Get("Accept") == "text/event-stream" {
		return nil, errors.New("was not made, since it is a stream")
	}
	request.Header.Del("Accept-Encoding") // so that the client asks for one that it can decode
	return request, nil
}

func fulfilment(status int, header http.Header, body []byte) fetch.FulfillRequestParams {
	response := fetch.FulfillRequestParams{ResponseCode: int64(status), ResponsePhrase: "-", Body: body}
	for name, values := range header {
		for _, value := range values {
			response.ResponseHeaders = append(response.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return response
}
