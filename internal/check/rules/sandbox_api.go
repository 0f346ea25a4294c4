package rules

import (
	"fmt"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/feature"
	"mcpapp/internal/web/loads"
)

var sandboxAPI = &Rule{
	Name:     "sandbox-api",
	Severity: diag.Warning,
	Summary:  "the view relies on a new tab, a dialog or a download, or uses a permission that it did not request",
	Why: `A view's frame is sandboxed. ` + "`target=\"_blank\"` and `window.open` open nothing, `alert`, `confirm`\nand `prompt`" +
		` return at once, and a download never starts. None of them throws, so the user just
sees a control that does nothing.

The camera, the microphone, the location and writing to the clipboard each need an entry in
` + "`_meta.ui.permissions`" + `. A link whose click the view hands to the host is no finding.`,
	Bad:    Example{View: `<button onclick="window.open('https://example.com/radar')">Rain radar</button>`},
	Good:   Example{View: `<button onclick="app.openLink({ url: 'https://example.com/radar' })">Rain radar</button>`},
	Varied: otherScreens,
	CheckPage: func(p *Pass, view *facts.View) {
		for _, use := range view.Page.Uses {
			if f, ok := sandboxFault(p, view, use); ok {
				p.Report(f)
			}
		}
	},
	CheckRuns: checkObservedUses,
}

var sandboxed = map[feature.Feature]struct{ flag, help string }{
	feature.Dialog:   {"allow-modals", "show the message or ask the question in the page, with a <dialog> for instance"},
	feature.Popup:    {"allow-popups", "ask the host to open the URL with ui/open-link (app.openLink in the SDK)"},
	feature.Download: {"allow-downloads", "hand the file to the host with ui/download-file, or open its URL with ui/open-link"},
}

// sandboxFault returns the finding for a use, written out or observed, if the frame does not permit it.
func sandboxFault(p *Pass, view *facts.View, use loads.Use) (f Finding, ok bool) {
	key := string(use.Feature)
	f = Finding{View: view, Span: use.Span, Key: key}
	if api, ok := sandboxed[use.Feature]; ok {
		f.Hosts = p.hostsWhere(func(host *profile.Host) bool { return host.Sandboxes(api.flag) })
		f.Message, f.Help = use.Name+" does nothing in a frame without "+api.flag, api.help
		return f, len(f.Hosts) > 0
	}
	// Without a server there is no telling what the resource requests.
	if _, isPermission := protocol.Permissions[key]; isPermission && view.Resource != nil && view.UI.Permissions[key] == nil {
		f.Message = fmt.Sprintf("%s needs the %s permission, which the resource does not request", use.Name, key)
		f.Help = fmt.Sprintf("add %q: {} to _meta.ui.permissions on the resource's content, and cope with a refusal", key)
	}
	return f, f.Message != ""
}
