package protocol

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"mcpapp/internal/web/csp"
)

// A Resource is one entry of resources/list, or one item of resources/read.
type Resource struct {
	URI, MIMEType string
	Meta          Object
	// Body is the item's text, or its decoded blob. It is empty in a listing.
	Body string
}

// ParseResource reads a listed resource or a content item. It fails only on a
// blob that is not base64.
func ParseResource(raw json.RawMessage) (Resource, error) {
	o := As[Object](raw)
	resource := Resource{URI: o.Text("uri"), MIMEType: o.Text("mimeType"), Meta: o.Object("_meta"), Body: o.Text("text")}
	if resource.Body != "" {
		return resource, nil
	}
	body, err := base64.StdEncoding.DecodeString(o.Text("blob"))
	if err != nil {
		return resource, fmt.Errorf("its blob is not base64: %w", err)
	}
	resource.Body = string(body)
	return resource, nil
}

// Permissions maps the keys of _meta.ui.permissions to the features of a frame's allow attribute.
var Permissions = map[string]string{
	"camera":         "camera",
	"microphone":     "microphone",
	"geolocation":    "geolocation",
	"clipboardWrite": "clipboard-write",
}

// UI is what a host makes of a resource's _meta.ui.
type UI struct {
	CSP           *csp.Domains // nil if none is declared
	Permissions   Object       // keyed as in [Permissions]
	Domain        string
	PrefersBorder *bool
	DisplayModes  []string // nil if none are declared
	PreferredMode string
	// OpenAI is what OpenAI's keys beside "ui" declare, or nil.
	OpenAI *UI
}

// DisplayModes lists the ways in which a view can be shown.
var DisplayModes = []string{"inline", "fullscreen", "pip"}

// ParseModes reads the display modes of a _meta.ui.
func ParseModes(ui Object) (available []string, preferred string) {
	return As[[]string](ui["availableDisplayModes"]), ui.Text("preferredDisplayMode")
}

// ParseUI reads a resource's _meta.
func ParseUI(meta Object) UI {
	o := meta.Object("ui")
	ui := UI{Permissions: o.Object("permissions"), Domain: o.Text("domain"), PrefersBorder: As[*bool](o["prefersBorder"]), OpenAI: ParseOpenAI(meta)}
	ui.DisplayModes, ui.PreferredMode = ParseModes(o)
	if declared := o.Object("csp"); declared != nil {
		ui.CSP = &csp.Domains{
			Connect:  declared.Texts("connectDomains"),
			Resource: declared.Texts("resourceDomains"),
			Frame:    declared.Texts("frameDomains"),
			BaseURI:  declared.Texts("baseUriDomains"),
		}
	}
	return ui
}
