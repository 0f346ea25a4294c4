package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mcpapp/internal/mcp/mcptest"
	"mcpapp/internal/mcp/protocol"
)

const token = "s3cr3t/t0ken"

var credentials = map[string]string{"Authorization": "Bearer " + token}

func TestResponsesThatAreNotMCP(t *testing.T) {
	for _, test := range []struct {
		status            int
		contentType, body string
		want              []string
	}{
		{401, "text/plain", "bad token " + token, []string{"401 Unauthorized", "bad token [redacted]", "--header", "log in"}},
		{404, "text/html", "<h1>Lost</h1>", []string{"404 Not Found", "/mcp"}},
		{500, "text/plain", "out of disk", []string{"500 Internal Server Error", "out of disk"}},
		{200, "text/html; charset=utf-8", "<h1>Welcome</h1>", []string{"a web page", "/mcp"}},
		{200, "text/plain", "hello", []string{"did not answer with MCP"}},
		{200, "application/json", `{"status": "ok"}`, []string{"did not answer with MCP"}},
	} {
		t.Run(fmt.Sprint(test.status, test.contentType), func(t *testing.T) {
			server := served(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", test.contentType)
				w.WriteHeader(test.status)
				_, _ = io.WriteString(w, test.body)
			}))
			server.URL, server.Headers = server.URL+"/?key="+token, credentials
			_, err := Connect(t.Context(), server, Options{})
			if explains(t, err, test.want...); strings.Contains(err.Error(), token) {
				t.Errorf("the secret shows in %q", err)
			}
		})
	}
}

func TestAServerThatGoesAway(t *testing.T) {
	httpServer := httptest.NewServer(mcptest.Handler(mcptest.Script{}))
	c := connected(t, &Endpoint{URL: httpServer.URL}, Options{})
	httpServer.Close()
	_, err := c.Tools(t.Context())
	explains(t, err, "cannot reach "+httpServer.URL)
	explains(t, c.Err(), "cannot reach")
}

func TestHeadersGoOnlyToTheirOrigin(t *testing.T) {
	var atFirst, atSecond, revision atomic.Value
	mcpHandler := mcptest.Handler(mcptest.Script{})
	second := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atSecond.Store(r.Header.Get("Authorization"))
		revision.Store(r.Header.Get(revisionHeader))
		mcpHandler.ServeHTTP(w, r)
	}))
	first := served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		atFirst.Store(r.Header.Get("Authorization"))
		http.Redirect(w, r, second.URL, http.StatusTemporaryRedirect)
	}))
	first.Headers = credentials
	connected(t, first, Options{})
	if atFirst.Load() != "Bearer "+token || atSecond.Load() != "" || revision.Load() != handshakeRevision {
		t.Errorf("the first origin got %q, the second %q under revision %q", atFirst.Load(), atSecond.Load(), revision.Load())
	}
}

func TestEchoedCredentialsAreRedacted(t *testing.T) {
	const echo = `{"n":12345678,"a\"b":"acme-corp sent s3cr3t\/t0ken"}`
	server := served(t, mcptest.Handler(mcptest.Script{Answers: map[string]json.RawMessage{"ping": json.RawMessage(echo)}}))
	server.Headers = map[string]string{"Cookie": "a=1; id=" + token, "X-Api-Key": "12345678", "X-Tenant": "acme-corp"}
	c := connected(t, server, Options{})
	got, err := c.Call(t.Context(), "ping", nil)
	if want := `{"n":12345678,"a\"b":"acme-corp sent [redacted]"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := c.CallTool(t.Context(), token+" acme-corp", nil); err == nil || err.Error() != "Unknown tool: [redacted] [redacted]" {
		t.Errorf("got %v", err)
	}
}

func TestCredentialsAreRedactedFromURLsAndBlobs(t *testing.T) {
	view := `<img src="https://example.com/a?key=` + url.QueryEscape(token) + `"><p>` + token
	server := served(t, mcptest.Handler(mcptest.Script{Contents: []map[string]any{{"uri": "ui://a", "blob": []byte(view)}}}))
	server.Headers = credentials
	raw, err := connected(t, server, Options{}).Call(t.Context(), "resources/read", map[string]string{"uri": "ui://a"})
	if err != nil {
		t.Fatal(err)
	}
	items, err := parseResources(protocol.As[[]json.RawMessage](protocol.As[protocol.Object](raw)["contents"]))
	if want := `<img src="https://example.com/a?key=[redacted]"><p>[redacted]`; err != nil || items[0].Body != want {
		t.Errorf("got %+v, %v; want %s", items, err, want)
	}
}

func TestAFailedConnectionNamesItsCause(t *testing.T) {
	answering := func(status int, contentType, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	refusing := func(refusal string) http.Handler {
		return answering(400, "application/json", `{"jsonrpc": "2.0", "id": null, "error": `+refusal+`}`)
	}
	olderTransport := http.NewServeMux()
	olderTransport.Handle("GET /", answering(200, eventStream, "event: endpoint\ndata: /messages\n\n"))
	for want, handler := range map[string]http.Handler{
		"Error Unknown tenant":  answering(400, "text/html", "<title>Error</title><style>p {}</style><pre>Unknown tenant</pre>"),
		"often ends in /mcp":    answering(404, "application/json", `{"error": {"code": 404, "message": "No route"}}`),
		"a sign-in page":        answering(200, "text/html", `<input type="password">`),
		"limits the rate":       answering(429, "text/plain", ""),
		"still starting":        answering(503, "text/plain", ""),
		"wants a login":         http.RedirectHandler("/sso/start", http.StatusFound),
		"/v2/mcp with a 301":    http.RedirectHandler("/v2/mcp", http.StatusMovedPermanently),
		"more than 10 times":    http.RedirectHandler("/", http.StatusTemporaryRedirect),
		"HTTP+SSE":              olderTransport,
		"it speaks 2027-01-01":  refusing(`{"code": -32022, "message": "No", "data": {"supported": ["2027-01-01"]}}`),
		"see the server's log":  refusing(`{"code": -32603, "message": "The database is down"}`),
		"broke off the connect": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }),
	} {
		_, err := Connect(t.Context(), served(t, handler), Options{})
		explains(t, err, want)
	}

	_, err := Connect(t.Context(), &Endpoint{URL: strings.Replace(served(t, olderTransport).URL, "http", "https", 1)}, Options{})
	explains(t, err, "does not speak TLS")
	selfSigned := httptest.NewUnstartedServer(olderTransport)
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	_, err = Connect(t.Context(), &Endpoint{URL: selfSigned.URL}, Options{})
	explains(t, err, "that the system trusts")
}

// These failures need a network to bring about, so they are made up.
func TestAFailureOnTheWayNamesItsCause(t *testing.T) {
	link := &httpLink{server: &Endpoint{URL: "https://jobs.example/mcp"}}
	explains(t, link.unreachable(&net.OpError{Op: "dial", Err: &net.DNSError{Err: "no such host"}}), "the host's name")
	explains(t, link.unreachable(&net.OpError{Op: "proxyconnect", Err: io.EOF}), "HTTPS_PROXY")
	explains(t, link.unreachable(&net.OpError{Op: "proxyconnect", Err: &net.DNSError{Err: "no such host"}}), "HTTPS_PROXY")
}

func TestAConnectionThatIsNeverMadeIsNoSlowAnswer(t *testing.T) {
	silent := httptest.NewUnstartedServer(nil) // it listens, and so never answers a TLS handshake
	defer silent.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := Connect(ctx, &Endpoint{URL: "https://" + silent.Listener.Addr().String()}, Options{})
	explains(t, err, "no connection was made", "firewall")
}

// intercepted serves a script, unless intercept answers a request first.
func intercepted(t *testing.T, script mcptest.Script, intercept func(http.ResponseWriter, *http.Request, protocol.Object) bool) *Endpoint {
	handler := mcptest.Handler(script)
	return served(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Body = io.NopCloser(bytes.NewReader(body)); !intercept(w, r, protocol.As[protocol.Object](body)) {
			handler.ServeHTTP(w, r)
		}
	}))
}

func TestARateLimitIsWaitedOut(t *testing.T) {
	var pings atomic.Int32
	c := connected(t, intercepted(t, mcptest.Script{}, func(w http.ResponseWriter, _ *http.Request, message protocol.Object) bool {
		limited := message.Text("method") == "ping" && pings.Add(1) <= maxRetries+2
		if limited {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return limited
	}), Options{})
	_, err := c.Call(t.Context(), "ping", nil)
	explains(t, err, "429")
	if _, err := c.Call(t.Context(), "ping", nil); err != nil || pings.Load() != maxRetries+3 {
		t.Errorf("got %v after %d requests", err, pings.Load())
	}
}

func TestASlowOlderServerThatRefusesTheNewerHeader(t *testing.T) {
	t.Parallel()
	up := time.Now().Add(discoveryPatience * 3 / 2)
	server := intercepted(t, mcptest.Script{}, func(w http.ResponseWriter, r *http.Request, _ protocol.Object) bool {
		time.Sleep(time.Until(up))
		newer := r.Header.Get(revisionHeader) == statelessRevision
		if newer {
			http.Error(w, "Unsupported protocol version", http.StatusBadRequest)
		}
		return newer
	})
	if got := connected(t, server, Options{}).Info.ProtocolVersion; got != handshakeRevision {
		t.Errorf("connected under %s", got)
	}
}

func TestASlowServerOfBothRevisionsGetsTheNewer(t *testing.T) {
	t.Parallel()
	script := mcptest.Script{Answers: map[string]json.RawMessage{"server/discover": json.RawMessage(`{"supportedVersions": ["2026-07-28"]}`)}}
	server := intercepted(t, script, func(_ http.ResponseWriter, _ *http.Request, message protocol.Object) bool {
		if message.Text("method") == "server/discover" {
			time.Sleep(discoveryPatience * 3 / 2)
		}
		return false
	})
	if got := connected(t, server, Options{}).Info.ProtocolVersion; got != statelessRevision {
		t.Errorf("connected under %s", got)
	}
}

func TestAnOlderServerThatIgnoresDiscoveryIsReachedInTime(t *testing.T) {
	t.Parallel()
	server := intercepted(t, mcptest.Script{}, func(_ http.ResponseWriter, r *http.Request, message protocol.Object) bool {
		ignored := message.Text("method") == "server/discover"
		if ignored {
			<-r.Context().Done()
		}
		return ignored
	})
	ctx, cancel := context.WithTimeout(t.Context(), httpDiscoveryPatience/2)
	defer cancel()
	c, err := Connect(ctx, server, Options{})
	if err != nil {
		t.Fatal(err)
	}
	c.Close()
}

func TestTheHostHeaderIsSent(t *testing.T) {
	var host atomic.Value
	server := intercepted(t, mcptest.Script{}, func(_ http.ResponseWriter, r *http.Request, _ protocol.Object) bool {
		host.Store(r.Host)
		return false
	})
	server.Headers = map[string]string{"Host": "jobs.example"}
	if connected(t, server, Options{}); host.Load() != "jobs.example" {
		t.Errorf("the server saw %s", host.Load())
	}
}

func TestARequestStateIsSentBack(t *testing.T) {
	t.Parallel()
	const name = "求人"
	c := connected(t, intercepted(t, mcptest.Script{}, func(w http.ResponseWriter, r *http.Request, message protocol.Object) bool {
		result := `{"resultType": "input_required", "requestState": "half"}`
		if message.Text("method") == "server/discover" {
			result = `{"supportedVersions": ["` + statelessRevision + `"], "capabilities": {}}`
		} else if message.Object("params").Text("requestState") == "half" {
			result = fmt.Sprintf(`{"resultType": "complete", "content": [{"type": "text", "text": %q}]}`, r.Header.Get("Mcp-Name"))
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, "result": %s}`, message["id"], result)
		return true
	}), Options{})
	result, err := c.CallTool(t.Context(), name, nil)
	if want := "=?base64?5rGC5Lq6?="; err != nil || result.Text() != want || len(c.Faults()) > 0 {
		t.Errorf("got %q, %v, %v; want %q", result.Text(), err, c.Faults(), want)
	}
}
