// Package ledger keeps the accounts of one build: the files that it read, the
// faults that it met, and what the page will still load from the network.
package ledger

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/web/feature"
)

// A Ledger is safe for concurrent use.
type Ledger struct {
	mu       sync.Mutex
	inputs   map[string]bool
	globs    map[string]bool
	entries  []entry
	remotes  []Remote
	suspects []Suspect
}

// An entry is a diagnostic that holds only if its evidence is in the output.
// That is how code dropped by tree shaking, or a comment, raises no alarm.
type entry struct {
	diag.Diagnostic
	rule     Rule
	evidence string
	// quoted says that the evidence counts only at the start of a string.
	quoted bool
}

func (e entry) holdsFor(output string) bool {
	if !e.quoted {
		return strings.Contains(output, e.evidence)
	}
	return slices.ContainsFunc([]string{`"`, "'", "`", "&quot;"}, func(quote string) bool { return strings.Contains(output, quote+e.evidence) })
}

// New returns an empty Ledger.
func New() *Ledger { return &Ledger{inputs: map[string]bool{}, globs: map[string]bool{}} }

// Fail records an error, at the given place unless it has one of its own.
func (l *Ledger) Fail(place diag.Place, err error) { l.record(diag.Error, entry{}, place, err) }

// FailIfKept records an error that holds if a string in the output still starts with literal.
func (l *Ledger) FailIfKept(literal string, place diag.Place, err error) {
	l.record(diag.Error, entry{evidence: literal, quoted: true}, place, err)
}

// A Rule is the name of the lint rule that a warning falls under.
type Rule string

// The rules.
const (
	UnbundledAsset Rule = "unbundled-asset" // a file that will not load
	ExternalOrigin Rule = "external-origin" // an origin that is not allowed
	BlockedFeature Rule = "blocked-feature" // what only some hosts permit
	Build          Rule = "build"           // anything else
)

// Warn records a warning that holds if the output contains evidence.
func (l *Ledger) Warn(rule Rule, evidence string, place diag.Place, err error) {
	l.record(diag.Warning, entry{rule: rule, evidence: evidence}, place, err)
}

func (l *Ledger) record(severity diag.Severity, e entry, place diag.Place, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, d := range diag.From(err) {
		d.Severity, d.Rule = severity, string(e.rule)
		if d.File == "" {
			d.Place = place
		}
		e.Diagnostic = d
		l.entries = append(l.entries, e)
	}
}

var waysAround = map[feature.Feature]string{
	feature.BlobWorker: "catch the worker's failure and do the work on the main thread",
	feature.Wasm:       "catch the failure and fall back to JavaScript, or do the work on the server",
	feature.DataFetch:  "import the content instead: JSON as it is, text with ?raw",
	feature.DataFont:   "declare the font with @font-face in a style sheet, which works in every host",
	feature.BlobScript: "import the script instead, if it is not a worker or a worklet",
}

// Needs warns that a file depends on a feature that some hosts block.
func (l *Ledger) Needs(needed feature.Feature, file, evidence string, place diag.Place) {
	l.Warn(BlockedFeature, evidence, place, diag.Errorf("%s needs %s, which these hosts block: %s",
		diag.DisplayPath(file), needed.Title(), strings.Join(profile.Names(profile.Blocking(needed)), ", ")).
		WithHelp("%s\n%s", waysAround[needed], profile.Caveat))
}

// Settle returns the faults that hold for an output, in order and once each.
func (l *Ledger) Settle(output string) (errors, warnings []diag.Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var all []diag.Diagnostic
	for _, e := range l.entries {
		if e.holdsFor(output) {
			all = append(all, e.Diagnostic)
		}
	}
	diag.Sort(all)
	for _, d := range slices.CompactFunc(all, func(a, b diag.Diagnostic) bool { return a.String() == b.String() }) {
		if d.Severity == diag.Error {
			errors = append(errors, d)
		} else {
			warnings = append(warnings, d)
		}
	}
	return errors, warnings
}

// Depend records files on which the output depends, whether or not they exist.
func (l *Ledger) Depend(paths ...string) { l.add(l.inputs, paths) }

// DependOnGlob records absolute patterns whose matches affect the output.
func (l *Ledger) DependOnGlob(patterns ...string) { l.add(l.globs, patterns) }

func (l *Ledger) add(set map[string]bool, keys []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		set[key] = true
	}
}

// Dependencies returns what Depend and DependOnGlob recorded, sorted.
func (l *Ledger) Dependencies() (files, globs []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Sorted(maps.Keys(l.inputs)), slices.Sorted(maps.Keys(l.globs))
}
