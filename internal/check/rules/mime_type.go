package rules

import (
	"fmt"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
)

var mimeType = &Rule{
	Name:     "mime-type",
	Severity: diag.Error,
	Summary:  "the content's MIME type is not " + protocol.MIMEType,
	Why: `The type is how a host tells an app from any other HTML, and it is compared as a string: a space or
a charset makes it another type. It is the item from resources/read that counts, not the listing.
A host that has window.openai also takes ` + protocol.OpenAIMIMEType + ".",
	Bad:   Example{Resource: `{"mimeType": "text/html"}`},
	Good:  Example{Resource: `{"mimeType": "text/html;profile=mcp-app"}`},
	Needs: NeedsServer,
	Check: func(p *Pass) {
		for view, content := range served(p.App) {
			hosts := p.hostsWhere(func(host *profile.Host) bool { return !host.Renders(content.MIMEType) })
			if len(hosts) == 0 || view.Page == nil {
				continue
			}
			if content.MIMEType == protocol.OpenAIMIMEType && isForOpenAI(view) {
				if !p.reported(handshake, view, "window.openai") {
					p.Report(needsOpenAI(view, hosts))
				}
				continue
			}
			message := fmt.Sprintf("the content's MIME type is %s, so a host does not take it for an app", quote(content.MIMEType))
			if content.MIMEType == "" {
				message = "the content has no MIME type, so a host does not take it for an app"
			}
			help := fmt.Sprintf("set mimeType to exactly %q on the item that resources/read returns", protocol.MIMEType)
			p.Report(Finding{View: view, Hosts: hosts, Message: message, Help: help})
		}
	},
}
