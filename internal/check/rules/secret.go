package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/secret"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

var leakedSecret = &Rule{
	Name:     "secret",
	Severity: diag.Warning,
	Summary:  "a view or a result holds a credential of a known secret shape",
	Why: `Any user can read a view's HTML and all that is sent to it, ` + "`_meta`" + ` included, and the host keeps
results with the chat.

The rule knows private keys, and the tokens whose issuers give them a prefix. Keys that are meant for
browsers pass, and so do placeholders. No finding prints the value, even when this rule is off.`,
	Bad:  Example{Result: `{"_meta": {"weatherKey": "sk_` + `test_0a1b2c3d4e5f6g7h8i9j"}}`},
	Good: Example{Result: `{"_meta": {"weatherKey": "pk_test_0a1b2c3d4e5f6g7h8i9j"}}`},
	Check: func(p *Pass) {
		said := map[string]bool{}
		for _, l := range p.leaks() {
			if l.holder == "" || said[l.Value] && l.Span == (markup.Span{}) {
				continue
			}
			said[l.Value] = true
			l.Key, l.Message = l.Value, fmt.Sprintf("%s holds %s, which any user can read", l.holder, l.Kind)
			l.Help = "revoke it, keep the new one on the server, and have the view call a tool for what needs it"
			p.Report(l.Finding)
		}
	},
}

// A leak is a secret, with the start of a finding about it.
type leak struct {
	secret.Secret
	Finding
	// holder names what has it. It is empty if no user is sent that.
	holder string
}

// leaks returns the secrets in all that is known of the app.
func (s *shared) leaks() []leak {
	if s.leaked == nil {
		s.leaked = leaksIn(s.app)
	}
	return s.leaked
}

func leaksIn(app *facts.App) []leak {
	all := []leak{}
	scan := func(text []byte, holder string, f Finding) {
		for _, found := range secret.Find(string(text)) {
			all = append(all, leak{found, f, holder})
		}
	}
	for _, view := range app.Views {
		for _, found := range secret.Find(view.HTML) {
			all = append(all, leak{found, Finding{View: view, Span: markup.Span{Start: found.Start, End: found.End}}, "the view"})
		}
	}
	for _, tool := range app.Tools {
		for _, call := range tool.Calls {
			f := Finding{Tool: tool.Name, Scenario: call.Scenario}
			scan(call.Result.Raw, "the result", f)
			if call.TextOnly != nil {
				scan(call.TextOnly.Raw, "the result", f)
			}
		}
	}
	for _, view := range app.Views {
		for _, call := range view.Calls {
			scan(call.Result.Raw, "", Finding{})
		}
		for m := range realSteps(view) {
			for _, e := range m.Exchanges {
				if e.Method == "tools/call" {
					scan(e.Answer, "the result", Finding{Tool: e.Name})
				} else {
					scan(e.Answer, "", Finding{})
				}
			}
		}
	}
	return all
}

// maskSecrets takes each secret out of a verdict, whichever rule has repeated it.
func (s *shared) maskSecrets(v *Verdict) {
	mask := s.mask()
	for i := range v.Findings {
		mask.Diagnostic(&v.Findings[i])
	}
	for i := range v.Skipped {
		v.Skipped[i].Reason = mask.Text(v.Skipped[i].Reason)
	}
}

// MaskOf returns a mask for the secrets in an app's views and results.
func MaskOf(app *facts.App) secret.Mask { return newShared(app, Settings{}).mask() }

func (s *shared) mask() secret.Mask {
	mask := secret.Mask{}
	for _, l := range s.leaks() {
		mask.Add([]secret.Secret{l.Secret})
	}
	return mask
}
