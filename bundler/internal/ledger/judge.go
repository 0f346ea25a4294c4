package ledger

// This file decides what a script's loads mean for a build. Two things find them:
// the patterns that embed files, and package loads, which lint goes by.
//
//	a pattern   package loads       outcome
//	finds it    is sure of it       error
//	finds it    cannot tell         warning
//	finds it    finds no such load  nothing
//	misses it   is sure of it       warning
//
// So a build never fails on a load that lint passes, nor is it silent on one that lint refuses.

import (
	"slices"
	"strings"

	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/loads"
	"mcpapp/internal/web/markup"
)

// A Suspect is a literal that a pattern took for a load, and that stays in one of the project's scripts.
type Suspect struct {
	URL string
	// Partial says that the script computes what follows URL.
	Partial bool
	Place   diag.Place
	// Directive governs the load, if it is remote.
	Directive csp.Directive
	// Err says why nothing was embedded, if it is local.
	Err error
}

func (s Suspect) matches(written string) bool {
	return written == s.URL || s.Partial && strings.HasPrefix(written, s.URL)
}

// is leaves out a load from a remote base, which the patterns take for one of a file.
func (s Suspect) is(load loads.Load) bool { return load.Base == nil && s.matches(load.Written) }

// Suspect records a load for [Ledger.Judge] to rule on.
func (l *Ledger) Suspect(suspect Suspect) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.suspects = append(l.suspects, suspect)
}

// A Reading is what package loads found in a script.
type Reading struct {
	Script splice.Text
	*loads.Page
}

// Judge turns the suspects, and the loads that nothing has noticed, into faults and remote loads.
// The readings are of all the project's scripts.
func (l *Ledger) Judge(readings []Reading) {
	noticed := l.noticed()
	for _, reading := range readings {
		for _, load := range reading.Loads {
			if !noticed[pathOf(load.Written)] && !slices.ContainsFunc(l.suspects, func(s Suspect) bool { return s.is(load) }) {
				l.warnOfLoad(load, reading.Script)
			}
		}
	}
	for _, suspect := range l.suspects {
		switch certainty := certaintyOf(suspect, readings); {
		case suspect.Err == nil:
			l.Remote(Remote{URL: suspect.URL, Directive: suspect.Directive, Place: suspect.Place, Evidence: suspect.URL, Certainty: certainty})
		case certainty == Sure:
			l.FailIfKept(suspect.URL, suspect.Place, suspect.Err)
		case certainty == Likely:
			l.record(diag.Warning, entry{rule: UnbundledAsset, evidence: suspect.URL, quoted: true}, suspect.Place, suspect.Err)
		}
	}
}

func certaintyOf(suspect Suspect, readings []Reading) Certainty {
	certainty := Unlikely
	for _, reading := range readings {
		if slices.ContainsFunc(reading.Loads, suspect.is) {
			return Sure
		}
		if len(reading.Unread) > 0 || slices.ContainsFunc(reading.Unsure, suspect.matches) {
			certainty = Likely
		}
	}
	return certainty
}

// noticed returns the URLs that the ledger already has something to say about, by [pathOf].
func (l *Ledger) noticed() map[string]bool {
	urls := map[string]bool{}
	for _, e := range l.entries {
		urls[pathOf(e.evidence)] = true
	}
	for _, remote := range l.remotes {
		urls[pathOf(remote.URL)] = true
	}
	delete(urls, "")
	return urls
}

// pathOf returns a URL up to its query, its fragment or its first computed part.
func pathOf(url string) string {
	if end := strings.IndexAny(url, "?#"+loads.Computed); end >= 0 {
		return url[:end]
	}
	return url
}

func (l *Ledger) warnOfLoad(load loads.Load, script splice.Text) {
	// Where the URL is put together from constants, only the first is sure to be in the output as it is here.
	evidence, place := load.In(script.Value), script.Place(load.Span)
	switch {
	case load.URL == nil:
		l.Warn(UnbundledAsset, evidence, place, ErrLocalURL(load.Written))
	case markup.ReachOf(load.URL.String()) == markup.Remote:
		l.Remote(Remote{URL: load.URL.String(), Directive: load.Directive, Place: place, Evidence: evidence, Certainty: Likely})
	}
}

// ErrLocalURL returns the error for a script's load of a URL that leads to no embedded file.
func ErrLocalURL(url string) error {
	return diag.Errorf("%s is a local URL, and in a host a view has no server behind it", url).
		WithHelp("call a tool of the server, use a declared origin, or import the file\n" +
			"to keep it for development only, put it under if (import.meta.env.DEV)")
}
