package sandbox

import (
	"slices"
	"strings"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/version"
	"mcpapp/internal/web/csp"
)

// A Frame is a view as one host would frame it. Its JSON is what web/bridge.ts mounts.
type Frame struct {
	URL  string `json:"url"`
	HTML string `json:"html"`
	// Sandbox and Allow are the attributes of both the proxy's frame and the view's.
	Sandbox string `json:"sandbox"`
	Allow   string `json:"allow"`
	// CSP and Permissions are what the host honours of the resource's requests.
	CSP         csp.Domains         `json:"csp"`
	Permissions map[string]struct{} `json:"permissions"`
	// DisplayModes are those that the resource lists, if it does, and PreferredMode the one that the host puts the view in.
	DisplayModes  []string `json:"displayModes,omitempty"`
	PreferredMode string   `json:"preferredMode,omitempty"`
	// ForOpenAI is set if the host is to start the view even before that uses window.openai.
	ForOpenAI bool   `json:"forOpenAI,omitempty"`
	Host      Traits `json:"host"`
}

// Traits are the facts of a host profile that the bridge acts on.
type Traits struct {
	Name         string           `json:"name"`
	Version      string           `json:"version"`
	DisplayModes []string         `json:"displayModes"`
	Backdrop     profile.Backdrop `json:"backdrop"`
	// Refusals holds the words for each request that the host does not offer.
	Refusals map[profile.Request]string `json:"refusals"`
	profile.Messaging
}

// TraitsOf returns the traits of a profile.
func TraitsOf(host *profile.Host) Traits {
	refusals := map[profile.Request]string{}
	for _, request := range profile.Requests() {
		if !host.Offers(request) {
			refusals[request] = request.Refusal()
		}
	}
	return Traits{host.Name, version.String(), host.DisplayModes, host.Backdrop, refusals, host.Messaging}
}

// Frame returns the frame that a host gives a view, whose resource has a declaration, as [profile.Host.Read] returns it.
func (s *Sandbox) Frame(host *profile.Host, mimeType, html string, ui protocol.UI) Frame {
	frame := Frame{
		URL:           s.proxyURL(host.Policy(ui.CSP).String()),
		HTML:          html,
		Sandbox:       strings.Join(host.Sandbox, " "),
		CSP:           honoured(host, ui.CSP),
		Permissions:   map[string]struct{}{},
		DisplayModes:  ui.DisplayModes,
		PreferredMode: ui.PreferredMode,
		ForOpenAI:     host.OpenAI && protocol.SeemsForOpenAI(mimeType, html),
		Host:          TraitsOf(host),
	}
	var features []string
	for _, permission := range host.Permissions {
		if ui.Permissions.Object(permission) != nil {
			frame.Permissions[permission] = struct{}{}
			features = append(features, protocol.Permissions[permission])
		}
	}
	frame.Allow = strings.Join(features, "; ")
	return frame
}

// honoured returns the declared entries that a host keeps, as it keeps them.
func honoured(host *profile.Host, declared *csp.Domains) (kept csp.Domains) {
	if declared == nil {
		return kept
	}
	for _, directive := range []csp.Directive{csp.Connect, csp.Script, csp.Frame, csp.BaseURI} {
		if slices.Contains(host.Ignores, directive.Key()) {
			continue
		}
		list := kept.List(directive)
		for _, entry := range *declared.List(directive) {
			if source, ok := host.Accept(entry); ok {
				*list = append(*list, source.String())
			}
		}
	}
	return kept
}
