// Package profile is the one table of how chat hosts differ. The sandbox
// enforces it in lint and in preview, and the rules judge by it.
//
// The facts come from vendors' documents, source code and public reports. None
// was tested on a live host. Where a fact is unknown the profile is permissive,
// so that what is unknown can never become a finding.
package profile

import (
	"slices"
	"strings"

	"mcpapp/internal/diag"
	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
)

// Caveat belongs wherever a profile's facts are shown.
const Caveat = "Host profiles are compiled from documents, source code and public reports, and were not tested on a live host."

// A Host is what is known of one host.
type Host struct {
	Name  string // as --host takes it
	Title string // as a sentence names it
	// UserAgent is that of its requests to a server, if servers are known to tell it by that.
	UserAgent string

	// policy holds what the host admits before a resource declares anything.
	policy csp.Policy
	// undeclaredPolicy, if set, replaces policy for a resource with no csp at all.
	undeclaredPolicy csp.Policy
	// Ignores lists the keys of _meta.ui.csp that the host disregards.
	Ignores []string
	// FramesOnlyFor names the apps whose frameDomains it heeds although it Ignores those of others, if there are any.
	// Their entries must be https origins, and their views get no permissions.
	FramesOnlyFor string
	// DropsSchemes is set if declared "data:" and "blob:" entries are removed.
	DropsSchemes bool
	// NeedsScheme is set if an entry without a scheme is removed.
	NeedsScheme bool
	// OriginsOnly is set if entries are cut down to origins, and dropped if they have none.
	OriginsOnly bool
	// Unknown lists the features for which no evidence was found.
	Unknown []feature.Feature

	// Sandbox holds the flags of the view's frame.
	Sandbox []string
	// unknownSandbox is set if those are a permissive guess.
	unknownSandbox bool
	// Permissions lists the keys of _meta.ui.permissions that the host grants on request.
	Permissions []string
	// IOSPermissions lists those that only its app for iOS grants.
	IOSPermissions []string
	// DisplayModes lists the modes that the host offers.
	DisplayModes []string
	// HeedsPreferredMode is set if it puts a view in its _meta.ui.preferredDisplayMode.
	HeedsPreferredMode bool
	// Width and MaxHeight are a sample size of the frame in pixels, or zero.
	Width, MaxHeight int
	// Backdrop approximates the chat's colour in the host's default themes.
	Backdrop Backdrop
	// offered lists the optional requests that the host acts on, and unknownRequests those of which that is not known.
	offered, unknownRequests []Request
	Messaging

	// Domain is the form that _meta.ui.domain must have.
	Domain DomainFormat
	// VendorKeys lists the keys of a resource's _meta that the host reads besides "ui".
	VendorKeys []string
	// ResultParts says which parts of a tool result reach the model.
	ResultParts ModelParts
	// ContextParts says which parts of ui/update-model-context reach the model, if it is offered.
	ContextParts ModelParts
	// MaxResultChars and MaxViewBytes are the host's limits, or zero if none is known.
	MaxResultChars, MaxViewBytes int

	Sources []Source
}

// A DomainFormat is what a host requires of _meta.ui.domain.
type DomainFormat int

// The formats of _meta.ui.domain.
const (
	AnyDomain DomainFormat = iota
	// HashedDomain is the first 32 hex digits of the SHA-256 of the server's exact
	// URL, then [HashedDomainSuffix]. Any other value stops the view rendering.
	HashedDomain
	// OriginDomain is an origin of the app's own.
	OriginDomain
)

// HashedDomainSuffix ends a [HashedDomain].
const HashedDomainSuffix = ".claudemcpcontent.com"

// A Backdrop is the CSS colour behind a view, in each theme.
type Backdrop struct {
	Light string `json:"light"`
	Dark  string `json:"dark"`
}

// A Source is the evidence for some of a profile's facts.
type Source struct {
	Supports string
	URL      string
	Date     string // of the report; empty for an undated document or revision
}

// All returns every profile, the default first.
func All() []*Host { return []*Host{&spec, &claude, &chatGPT, &vsCode, &goose, &copilot} }

// Where returns the profiles of which something is true.
func Where(holds func(*Host) bool) []*Host {
	return slices.DeleteFunc(All(), func(p *Host) bool { return !holds(p) })
}

// Default returns the profile of the specification itself.
func Default() *Host { return &spec }

// Names returns the names of profiles.
func Names(profiles []*Host) []string {
	names := make([]string, len(profiles))
	for i, profile := range profiles {
		names[i] = profile.Name
	}
	return names
}

// Lookup returns the profile with the given name, in any letter case.
func Lookup(name string) (*Host, error) {
	for _, profile := range All() {
		if strings.EqualFold(profile.Name, name) {
			return profile, nil
		}
	}
	return nil, diag.Errorf("unknown host %q", name).WithHelp("%s", suggest.Help(name, Names(All())))
}

// Select returns the named profiles once each, in the table's order. The name
// "all" stands for every profile, and no name for the default.
func Select(names []string) ([]*Host, error) {
	if len(names) == 0 {
		return []*Host{Default()}, nil
	}
	var chosen []*Host
	for _, name := range names {
		if strings.EqualFold(name, "all") {
			chosen = All()
			continue
		}
		profile, err := Lookup(name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, profile)
	}
	return Where(func(p *Host) bool { return slices.Contains(chosen, p) }), nil
}
