package protocol

// This file reads the keys of OpenAI's Apps SDK, which came before the standard's and which some hosts still read.

import (
	"regexp"
	"strings"

	"mcpapp/internal/web/csp"
)

// OpenAIMIMEType is the type of a view that is written for window.openai.
const OpenAIMIMEType = "text/html+skybridge"

// OpenAIMention matches a use of window.openai in a page.
var OpenAIMention = regexp.MustCompile(`\b(?:window|globalThis|self)\??\.openai\b|\bopenai:set_globals\b`)

// SeemsForOpenAI reports whether a view's type or page says that it is written for window.openai.
// Some SDKs can speak both ways, so neither counts in a page that has a handshake of its own.
func SeemsForOpenAI(mimeType, html string) bool {
	return !strings.Contains(html, "ui/initialize") && (mimeType == OpenAIMIMEType || OpenAIMention.MatchString(html))
}

// The keys of a tool's _meta.
const (
	OutputTemplateKey   = "openai/outputTemplate"
	OpenAIVisibilityKey = "openai/visibility"
)

// The keys of a resource's _meta.
const (
	WidgetCSPKey    = "openai/widgetCSP"
	WidgetDomainKey = "openai/widgetDomain"
	WidgetBorderKey = "openai/widgetPrefersBorder"
	OpenAIUIKey     = "openai/ui"
)

// ParseOpenAI returns what OpenAI's keys of a resource's _meta declare, or nil if there are none.
func ParseOpenAI(meta Object) *UI {
	if meta[WidgetCSPKey] == nil && meta[WidgetDomainKey] == nil && meta[WidgetBorderKey] == nil && meta[OpenAIUIKey] == nil {
		return nil
	}
	ui := &UI{Domain: meta.Text(WidgetDomainKey), PrefersBorder: As[*bool](meta[WidgetBorderKey])}
	ui.DisplayModes, ui.PreferredMode = ParseModes(meta.Object(OpenAIUIKey))
	if declared := meta.Object(WidgetCSPKey); declared != nil {
		ui.CSP = &csp.Domains{
			Connect:  declared.Texts("connect_domains"),
			Resource: declared.Texts("resource_domains"),
			Frame:    declared.Texts("frame_domains"),
		}
	}
	return ui
}

// HiddenByOpenAIKey reports whether only openai/visibility keeps the tool from the model.
func (t Tool) HiddenByOpenAIKey() bool {
	return t.visibility() == nil && t.Meta.Text(OpenAIVisibilityKey) == "private"
}
