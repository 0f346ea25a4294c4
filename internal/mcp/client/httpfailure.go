package client

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/html"

	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

const (
	endpointHelp = "give the URL of the server's Streamable HTTP endpoint, which often ends in /mcp"
	signInHelp   = "a gateway in front of the server wants a login: pass its credentials with --header, and let hosts past it"
)

// A statusError is an HTTP response that is not MCP, and has no more particular meaning.
type statusError struct{ error }

func (e statusError) Unwrap() error { return e.error }

// unreachable explains a request that got no response.
func (l *httpLink) unreachable(err error) error {
	help := "start the server, or correct its URL"
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		help = "check the proxy in HTTPS_PROXY or HTTP_PROXY, or name the server in NO_PROXY"
	} else if _, ok := errors.AsType[*net.DNSError](err); ok {
		help = "check the host's name in the URL, and your network"
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		help = "give the server a certificate for this name that the system trusts"
	} else if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		help = "the server does not speak TLS: write http:// in its URL"
	} else if op == nil || op.Op != "dial" {
		help = "the server broke off the connection: see its log"
		if strings.HasPrefix(l.origin, "http:") {
			help += ", or if it speaks TLS write https:// in its URL"
		}
	}
	return lostError{diag.Errorf("cannot reach %s: %w", l.server, err).WithHelp("%s", help)}
}

// check returns an error for a response that cannot be MCP.
func (l *httpLink) check(request *http.Request, response *http.Response) error {
	status, isPage := response.StatusCode, mediaTypeOf(response) == "text/html"
	if request.Method == http.MethodPost && status >= http.StatusMovedPermanently && status <= http.StatusSeeOther {
		return l.misdirected(response)
	}
	if status < http.StatusBadRequest && (status != http.StatusOK || !isPage) {
		return nil
	}

	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10)) // only to be quoted
	failure := diag.Errorf("%s answered %d %s%s", l.server, status, http.StatusText(status), l.quote(body))
	answer := protocol.As[protocol.Object](body)
	refusal := protocol.As[*RPCError](answer["error"])
	switch {
	case status == http.StatusOK && (passwordField.Match(body) || signIn.MatchString(request.URL.Path)):
		return diag.Errorf("%s answered with a sign-in page%s", l.server, l.quote(body)).WithHelp(signInHelp)
	case status == http.StatusOK:
		return statusError{diag.Errorf("%s answered with a web page, not with MCP%s", l.server, l.quote(body)).WithHelp(endpointHelp)}
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return l.denial(response, failure)
	case status == http.StatusTooManyRequests:
		return failure.WithHelp("the server limits the rate of requests: try later, or raise its limit for this client")
	case request.Header.Get(sessionHeader) != "" && disownsSession(status, body):
		return lostError{failure.WithHelp("the server has lost this session, perhaps by restarting: connect again")}
	case status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout:
		return failure.WithHelp("the server is down or still starting, or a gateway cannot reach it: see their logs")
	case status >= http.StatusInternalServerError:
		return failure.WithHelp("see the server's log for the cause")
	case refusal != nil && refusal.Code != 0 && answer["jsonrpc"] != nil: // a gateway's JSON may have an "error" too
		return l.secrets.redactRefusal(refusal)
	case status == http.StatusMisdirectedRequest:
		return failure.WithHelp("the server does not accept this host name: allow it there, or pass --header 'Host: NAME'")
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed:
		return statusError{failure.WithHelp(endpointHelp)}
	}
	return statusError{failure.WithHelp("see the server's log for the cause, and check that the URL is its Streamable HTTP endpoint")}
}

var (
	passwordField = regexp.MustCompile(`(?i)type=["']?password`)
	signIn        = regexp.MustCompile(`(?i)\b((log|sign)[-_]?(in|on)|sso|saml|o?auth[0-9]?|authorize)\b`)
	noSession     = regexp.MustCompile(`(?i)(valid|missing|unknown) session|server not initialized`)
)

// misdirected explains a redirect that would turn a POST into a GET, and so lose its message.
func (l *httpLink) misdirected(response *http.Response) error {
	target, err := response.Location()
	if err != nil {
		return diag.Errorf("%s answered %s, and gave no address", l.server, response.Status).WithHelp(endpointHelp)
	}
	failure := diag.Errorf("%s redirects to %s with a %d, which drops the request", l.server, l.name(target), response.StatusCode)
	if signIn.MatchString(target.Host + target.Path) {
		return failure.WithHelp(signInHelp)
	}
	return failure.WithHelp("give that URL if it is the server's, or if it is a sign-in page pass credentials with --header")
}

// name is as [Endpoint.String], for an address that the server gave.
func (l *httpLink) name(address *url.URL) string {
	return l.secrets.Redact((&Endpoint{URL: address.String()}).String())
}

// disownsSession reports whether a response says that the server does not know our
// session. That should be a 404, but servers built on the TypeScript SDK mostly send a 400.
func disownsSession(status int, body []byte) bool {
	return status == http.StatusNotFound || status == http.StatusBadRequest && noSession.Match(body)
}

// quote returns the start of an error page's text, on a line of its own.
func (l *httpLink) quote(body []byte) string {
	text := string(body)
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		text = pageText(text)
	}
	if text = strings.Join(strings.Fields(l.secrets.Redact(text)), " "); text == "" {
		return ""
	}
	return fmt.Sprintf("\n%.200s", text)
}

func pageText(page string) string {
	var words []string
	inCode := false
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken && !inCode {
			words = append(words, token.Data)
		}
		inCode = token.Type == html.StartTagToken && (token.Data == "script" || token.Data == "style")
	}
	return strings.Join(words, " ")
}

// explainGreeting looks further into a failed initialize. A server on the transport
// before Streamable HTTP answers a GET with an event that names where to post.
func (l *httpLink) explainGreeting(ctx context.Context, err error) error {
	if _, ok := errors.AsType[statusError](err); !ok {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	events, noStream := l.openStream(ctx)
	if noStream != nil {
		return err
	}
	defer events.Close()
	for lines := bufio.NewScanner(events); lines.Scan(); {
		if name, ok := strings.CutPrefix(lines.Text(), "event:"); ok && strings.TrimSpace(name) == "endpoint" {
			return diag.Errorf("%s speaks the deprecated HTTP+SSE transport, which mcpapp does not", l.server).
				WithHelp("serve Streamable HTTP, often at /mcp, and give that URL")
		}
	}
	return err
}

// explain strips the SDK's and net/http's wrapping, which repeats the whole URL.
func (l *httpLink) explain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	if late, ok := errors.AsType[TimeoutError](err); ok && !l.reached.Load() {
		return diag.Errorf("cannot reach %s: no connection was made in %v", l.server, late.waited).
			WithHelp("check the URL's scheme, host and port, and any firewall, VPN or proxy on the way")
	}
	// The SDK keeps only the text of an error met while reading.
	if strings.Contains(err.Error(), new(http.MaxBytesError).Error()) {
		return errTooLarge()
	}
	if _, explained := errors.AsType[*diag.Failure](err); explained {
		return err
	}
	return diag.Errorf("%s did not answer with MCP: %s", l.server, l.secrets.Redact(err.Error())).
		WithHelp("check that the URL is the server's Streamable HTTP endpoint, and see its log")
}
