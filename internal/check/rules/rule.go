// Package rules judges the facts about an app.
//
// A rule is a value that holds its name, its documentation and its check. Rules
// neither print nor do I/O, and when unsure they say nothing: a false error costs
// more than a missed note.
package rules

import (
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/host/record"
)

// A Rule is one kind of fault.
type Rule struct {
	Name string
	// Severity is that of its findings, unless one says otherwise.
	Severity diag.Severity
	// Summary completes "Fires when ...".
	Summary string
	// Why gives the harm and the limits of the check, in paragraphs of Markdown.
	Why string
	// Bad has the fault and Good does not. Both are run as tests.
	Bad, Good Example
	// Needs is what the rule cannot do without. A run that lacks it lists the rule as skipped.
	Needs Need
	// Varied lists the kinds of variation whose runs it judges, beside the plain ones.
	Varied []record.Variation
	// Wants lists the facts without which it can judge only a part, and is listed as skipped for the rest.
	Wants []facts.Fact

	// Check judges declarations and results, once for the app.
	Check func(*Pass)
	// CheckPage judges what a view's HTML writes out, once for each view that was read.
	CheckPage func(*Pass, *facts.View)
	// CheckRuns judges what a view did, once for each view that ran in a browser.
	CheckRuns func(*Pass, *facts.View)
}

// A Need is a kind of fact that a run may lack. Having CheckRuns implies the need for a browser.
type Need int

// The needs of a rule, beyond a view's HTML.
const (
	NeedsServer     Need = iota + 1 // its declarations
	NeedsResult                     // a good result of the view's tool
	NeedsRealResult                 // one that is no sample
)

// An Example is a tiny app, given as its differences from a faultless one: the
// read-only tool show_forecast, whose result is the text "Lisbon: 21 °C" and the
// data {"city": "Lisbon", "celsius": 21}, and whose view ui://forecast/card shows
// that text. The JSON fields replace the keys that they name, or with null remove them.
type Example struct {
	// Host is the profile that the example is linted for, if not the default.
	Host string
	// Submit is the directory that it is linted for, if any.
	Submit string
	// Tool is JSON for show_forecast's entry in tools/list.
	Tool string
	// Others is a JSON array of more tools. Each is read-only, and answers with its "result" key.
	Others string
	// Resource is JSON for the view's item in resources/read.
	Resource string
	// Result is JSON for show_forecast's result.
	Result string
	// Issuer, if set, puts the server behind OAuth, and is JSON for its authorization server's metadata.
	Issuer string
	// Stdout is a line that the server prints as it starts.
	Stdout string
	// View is HTML for the view's body. In its scripts, app has the methods and handlers
	// of the SDK's App and connects once they have run, and output is a paragraph in
	// which the default app.ontoolresult puts the result's text, and showError an error's. A View that starts
	// with <!doctype is the whole document, and gets none of that.
	View string
	// Source is HTML for the body of a view that is built from a project, which has no server.
	Source string
	// Steps is JSON for those of a scenario that calls show_forecast.
	Steps string
	// Old is the release that the example is linted against, if any.
	Old *Example
}

// Lookup returns the rule of that name.
func Lookup(name string) (*Rule, error) {
	if i := slices.IndexFunc(All(), func(r *Rule) bool { return r.Name == name }); i >= 0 {
		return All()[i], nil
	}
	failure := diag.Errorf("unknown rule %q", name)
	if nearest, ok := suggest.Nearest(name, Names()); ok {
		return nil, failure.WithHelp("did you mean %q?", nearest)
	}
	return nil, failure.WithHelp("`mcpapp rules` lists them")
}

// Names returns the name of every rule.
func Names() []string {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	return names
}

// Sentence returns the rule's summary as a sentence.
func (r *Rule) Sentence() string { return "Fires when " + r.Summary + "." }

// OnlyInBrowser reports whether the rule can say nothing without a browser.
func (r *Rule) OnlyInBrowser() bool {
	return r.CheckRuns != nil && r.Check == nil && r.CheckPage == nil
}
