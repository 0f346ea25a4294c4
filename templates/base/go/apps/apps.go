// Package apps holds what any MCP App server needs: its view's declaration,
// tool results, and transports.
package apps

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MIMEType marks a resource as a view. Hosts compare it letter for letter.
const MIMEType = "text/html;profile=mcp-app"

// AddView serves html as the view at uri.
func AddView(server *mcp.Server, uri, html string) {
	// The host blocks every origin that is not listed, as in "https://api.example.com".
	connectDomains := []string{}  // for fetch and WebSocket
	resourceDomains := []string{} // for images, scripts, styles and fonts

	// Some hosts read this from the listing and others from the content, so both have it.
	meta := mcp.Meta{
		"ui": map[string]any{
			"csp":                   map[string]any{"connectDomains": connectDomains, "resourceDomains": resourceDomains},
			"prefersBorder":         true,
			"availableDisplayModes": []string{"inline"},
		},
		"openai/widgetCSP": map[string]any{"connect_domains": connectDomains, "resource_domains": resourceDomains},
	}
	server.AddResource(
		&mcp.Resource{URI: uri, Name: "view", MIMEType: MIMEType, Meta: meta},
		func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
			content := &mcp.ResourceContents{URI: uri, MIMEType: MIMEType, Meta: meta, Text: html}
			return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{content}}, nil
		},
	)
}

// ShowsView is the metadata of a tool whose result the view at uri displays.
func ShowsView(uri string) mcp.Meta {
	return mcp.Meta{"ui": map[string]any{"resourceUri": uri}}
}

// ReadOnly annotates a tool that changes nothing and reads only this server's
// data. Hosts may call such a tool without asking the user.
func ReadOnly(title string) *mcp.ToolAnnotations {
	no := false
	return &mcp.ToolAnnotations{Title: title, ReadOnlyHint: true, DestructiveHint: &no, IdempotentHint: true, OpenWorldHint: &no}
}

// Text makes the text half of a result; a handler's second value is the
// structured half. Put all the data in both: hosts differ in which the model gets.
func Text(paragraphs ...string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.Join(paragraphs, "\n\n")}}}
}

// ReadJSON decodes the named file into value. A field that value lacks is an
// error, since it would never reach the model or the view.
func ReadJSON(files fs.FS, name string, value any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
