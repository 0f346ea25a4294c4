package sandbox

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

func startSandbox(t *testing.T) *Sandbox {
	t.Helper()
	sandbox, err := StartSandbox("http://127.0.0.1:4000")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { sandbox.Close() })
	return sandbox
}

func declared(ui string) protocol.UI {
	return protocol.ParseUI(protocol.Object{"ui": json.RawMessage(ui)})
}

func TestProxyIsServedUnderEachHostsPolicy(t *testing.T) {
	sandbox := startSandbox(t)
	ui := declared(`{"csp": {"connectDomains": ["https://api.example"]}}`)
	for _, host := range profile.All() {
		response, err := http.Get(sandbox.Frame(host, "", "", ui).URL)
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if got, want := response.Header.Get("Content-Security-Policy"), host.Policy(ui.CSP).String(); got != want {
			t.Errorf("%s: the policy is %q, want %q", host.Name, got, want)
		}
		if !strings.Contains(string(page), `data-host-origin="http://127.0.0.1:4000"`) {
			t.Errorf("%s: the proxy does not name its host page", host.Name)
		}
	}
}

func TestSandboxServesNothingElse(t *testing.T) {
	sandbox := startSandbox(t)
	good := sandbox.Frame(profile.Default(), "", "", protocol.UI{}).URL
	other := startSandbox(t)
	for name, address := range map[string]string{
		"a laxer policy":       strings.Replace(good, "none", "self", 1),
		"no policy":            sandbox.Origin() + "/",
		"another run's policy": strings.Replace(other.proxyURL("default-src *"), other.Origin(), sandbox.Origin(), 1),
		"a file":               strings.Replace(good, "/?", "/logo.png?", 1),
		"another name for it":  strings.Replace(good, "localhost", "rebound.example", 1),
	} {
		response := httptest.NewRecorder()
		sandbox.serve(response, httptest.NewRequest(http.MethodGet, address, nil))
		if response.Code != http.StatusNotFound || !strings.Contains(response.Header().Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("%s: got status %d with the headers %v", name, response.Code, response.Header())
		}
	}
}

func TestFrameHoldsOnlyWhatTheHostHonours(t *testing.T) {
	sandbox := startSandbox(t)
	ui := declared(`{
		"csp": {"resourceDomains": ["https://cdn.example", "data:", "x; script-src *"], "frameDomains": ["https://video.example"]},
		"permissions": {"camera": {}, "clipboardWrite": {}, "microphone": true}
	}`)
	for _, want := range []struct {
		host, allow string
		csp         csp.Domains
	}{
		{"spec", "camera; clipboard-write", csp.Domains{Resource: []string{"https://cdn.example", "data:"}, Frame: []string{"https://video.example"}}},
		{"claude", "clipboard-write", csp.Domains{Resource: []string{"https://cdn.example"}}},
		{"goose", "", csp.Domains{Resource: []string{"https://cdn.example"}, Frame: []string{"https://video.example"}}},
	} {
		host, err := profile.Lookup(want.host)
		if err != nil {
			t.Fatal(err)
		}
		if frame := sandbox.Frame(host, "", "", ui); frame.Allow != want.allow || !reflect.DeepEqual(frame.CSP, want.csp) {
			t.Errorf("%s: got %q and %+v, want %q and %+v", want.host, frame.Allow, frame.CSP, want.allow, want.csp)
		}
	}
}
