// Package csp models the Content Security Policy that a host puts on a view:
// what a resource declares, the policy made from that, and what it admits.
package csp

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Domains is a resource's _meta.ui.csp.
type Domains struct {
	Connect  []string `json:"connectDomains,omitempty"`
	Resource []string `json:"resourceDomains,omitempty"`
	Frame    []string `json:"frameDomains,omitempty"`
	BaseURI  []string `json:"baseUriDomains,omitempty"`
}

// List returns the list in d that declares origins for a directive, or nil if
// nothing can be declared for it.
func (d *Domains) List(directive Directive) *[]string {
	return map[string]*[]string{
		"connectDomains":  &d.Connect,
		"resourceDomains": &d.Resource,
		"frameDomains":    &d.Frame,
		"baseUriDomains":  &d.BaseURI,
	}[directive.Key()]
}

// A Directive names one kind of load.
type Directive string

// The directives that hosts set.
const (
	Default Directive = "default-src"
	Script  Directive = "script-src"
	Style   Directive = "style-src"
	Image   Directive = "img-src"
	Media   Directive = "media-src"
	Font    Directive = "font-src"
	Connect Directive = "connect-src"
	Worker  Directive = "worker-src"
	Frame   Directive = "frame-src"
	Object  Directive = "object-src"
	BaseURI Directive = "base-uri"
	Form    Directive = "form-action"
)

// Key returns the key of _meta.ui.csp that declares origins for d, if one does.
func (d Directive) Key() string {
	switch d {
	case Script, Style, Image, Media, Font, Worker:
		return "resourceDomains"
	case Connect:
		return "connectDomains"
	case Frame:
		return "frameDomains"
	case BaseURI:
		return "baseUriDomains"
	}
	return ""
}

// The keywords that hosts use.
const (
	None         = "'none'"
	Self         = "'self'"
	UnsafeInline = "'unsafe-inline'"
	UnsafeEval   = "'unsafe-eval'"
)

// A Policy maps each directive to its keywords and sources.
type Policy map[Directive][]string

// String returns p as the value of a Content-Security-Policy header.
func (p Policy) String() string {
	var directives []string
	for _, directive := range slices.Sorted(maps.Keys(p)) {
		values := p[directive]
		if len(values) == 0 {
			values = []string{None}
		}
		directives = append(directives, string(directive)+" "+strings.Join(values, " "))
	}
	return strings.Join(directives, "; ")
}

// Allows reports whether p admits a load of the absolute URL u. 'self' admits
// nothing here: it is the sandbox's origin, where an app has no files.
func (p Policy) Allows(directive Directive, u *url.URL) bool {
	values, restricted := p.governing(directive)
	return !restricted || Matches(values, u)
}

// AllowsEval reports whether p lets scripts compile strings and WebAssembly.
func (p Policy) AllowsEval() bool {
	values, restricted := p.governing(Script)
	return !restricted || slices.Contains(values, UnsafeEval)
}

// Matches reports whether any of the source expressions admits u.
func Matches(sources []string, u *url.URL) bool {
	return slices.ContainsFunc(sources, func(text string) bool {
		source, err := ParseSource(text)
		return err == nil && source.Matches(u)
	})
}

// governing returns the values that decide a directive, following CSP's fallbacks.
func (p Policy) governing(directive Directive) (values []string, restricted bool) {
	if values, ok := p[directive]; ok {
		return values, true
	}
	switch directive {
	case Default, BaseURI, Form:
		return nil, false
	case Worker:
		return p.governing(Script)
	}
	return p.governing(Default)
}
