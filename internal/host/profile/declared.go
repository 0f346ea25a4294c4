package profile

// This file says what a host makes of a resource's declarations.

import (
	"cmp"
	"slices"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// Reads reports whether the host reads one of OpenAI's keys of a resource's _meta.
func (p *Host) Reads(key string) bool { return slices.Contains(p.VendorKeys, key) }

// Reading returns the hosts that read such a key.
func Reading(key string) []*Host {
	return Where(func(p *Host) bool { return p.Reads(key) })
}

// Renders reports whether the host takes content of a MIME type for a view.
func (p *Host) Renders(mimeType string) bool {
	return mimeType == protocol.MIMEType || p.OpenAI && mimeType == protocol.OpenAIMIMEType
}

// Read returns a declaration as the host takes it: with those of OpenAI's keys that it reads folded
// into the standard ones, and a PreferredMode only if the view will be put in that mode.
func (p *Host) Read(ui protocol.UI) protocol.UI {
	own := cmp.Or(ui.OpenAI, new(protocol.UI))
	ui.OpenAI = nil
	if p.Reads(protocol.WidgetCSPKey) {
		ui.CSP = union(ui.CSP, own.CSP)
	}
	if p.Reads(protocol.WidgetDomainKey) {
		ui.Domain = cmp.Or(own.Domain, ui.Domain)
	}
	if p.Reads(protocol.WidgetBorderKey) {
		ui.PrefersBorder = cmp.Or(ui.PrefersBorder, own.PrefersBorder)
	}
	if !p.HeedsPreferredMode {
		ui.PreferredMode = ""
	}
	if p.Reads(protocol.OpenAIUIKey) {
		if ui.PreferredMode = cmp.Or(own.PreferredMode, ui.PreferredMode); own.DisplayModes != nil {
			ui.DisplayModes = own.DisplayModes
		}
		if ui.PreferredMode == "" && slices.Contains(own.DisplayModes, "fullscreen") {
			ui.PreferredMode = "fullscreen"
		}
	}
	if ui.PreferredMode == "inline" || !slices.Contains(p.DisplayModes, ui.PreferredMode) {
		ui.PreferredMode = ""
	}
	return ui
}

func union(a, b *csp.Domains) *csp.Domains {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	both := func(first, second []string) []string {
		return append(slices.Clip(first), slices.DeleteFunc(slices.Clone(second), func(entry string) bool { return slices.Contains(first, entry) })...)
	}
	return &csp.Domains{Connect: both(a.Connect, b.Connect), Resource: both(a.Resource, b.Resource), Frame: both(a.Frame, b.Frame), BaseURI: a.BaseURI}
}
