package lint_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"mcpapp/internal/app"
	"mcpapp/internal/check/checktest"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/auth"
	"mcpapp/internal/mcp/auth/authtest"
	"mcpapp/internal/mcp/mcptest"
	"mcpapp/lint"
)

// loggedIn serves the faultless app behind OAuth, and logs in to it.
func loggedIn(t *testing.T, options authtest.Options) (*authtest.Server, lint.Options) {
	authtest.TempStore(t)
	remote := authtest.Start(t, mcptest.Handler(checktest.Script(t, rules.Example{})), options)
	target := lint.Target{URL: remote.URL}
	if _, err := app.LogIn(t.Context(), target, auth.LoginOptions{Visit: authtest.Browse}); err != nil {
		t.Fatal(err)
	}
	return remote, lint.Options{Target: target, NoBrowser: true}
}

func TestMetadataIsJudgedWithALoginOrAHeader(t *testing.T) {
	remote, options := loggedIn(t, authtest.Options{Status: http.StatusForbidden})
	for _, headers := range [][]string{nil, {"Authorization: Bearer " + remote.Tokens()[0]}} {
		options.Target.Headers = headers
		r, err := lint.Run(t.Context(), options)
		if err != nil || len(r.Findings) != 1 || r.Findings[0].Rule != "oauth-metadata" || r.Findings[0].Severity != diag.Warning {
			t.Errorf("with the headers %q: got %+v, %v", headers, r, err)
		}
	}
}

func TestACallThatLacksAScopeIsSkippedWithItsCommand(t *testing.T) {
	_, options := loggedIn(t, authtest.Options{Scopes: map[string]string{"show_forecast": "weather"}})
	r, err := lint.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	hasCommand := func(skip lint.Skip) bool { return strings.HasSuffix(skip.Reason, "--scope read --scope weather`") }
	if len(r.Findings) > 0 || !slices.ContainsFunc(r.Skipped, hasCommand) || r.Passed(true) {
		t.Errorf("got %+v", r)
	}
}

func TestALoginThatEndsDuringARunStopsIt(t *testing.T) {
	var remote *authtest.Server
	remote, options := loggedIn(t, authtest.Options{Intercept: func(_ http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		var message struct{ Method string }
		if json.Unmarshal(body, &message) == nil && message.Method == "tools/call" {
			remote.ForgetAccess()
			remote.ForgetRefresh()
		}
		return false
	}})
	_, err := lint.Run(t.Context(), options)
	if _, needed := errors.AsType[*auth.Needed](err); !needed {
		t.Errorf("got %v", err)
	}
}
