package protocol

// This file reads the keys of OpenAI's Apps SDK, which came before the standard's and which some hosts still read.

import "mcpapp/internal/web/csp"

// OpenAIMIMEType is the type of a view that is written for window.openai.
const OpenAIMIMEType = "text/html+skybridge"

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
