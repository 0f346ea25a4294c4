package rules

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
)

var orphanView = &Rule{
	Name:     "orphan-view",
	Severity: diag.Warning,
	Summary:  "a listed view is named by no tool",
	Why: `A host shows a view only for a tool that names it, so nobody will see this one. An older version that
is kept for old chats is no finding: its URI differs from a named one only by a number, a hash or a query.

It is a note if a tool names its view only to clients that announce the UI extension. The specification
advises that, but some hosts show views without announcing it.`,
	Bad:   Example{Tool: `{"_meta": null}`},
	Good:  Example{Tool: `{"_meta": {"ui": {"resourceUri": "ui://forecast/card"}}}`},
	Needs: NeedsServer,
	Wants: []facts.Fact{facts.ResourceListing, facts.TextOnlyTools},
	Check: func(p *Pass) {
		for _, tool := range p.App.Tools {
			if tool.Renders() && tool.LinkedOnlyWithUI {
				p.Report(Finding{
					Tool: tool.Name, Severity: diag.Note,
					Message: "the view is linked only for clients that announce the UI extension, and some hosts that show views do not",
					Help:    "list the tool with its _meta.ui for every client: one without views ignores it",
				})
			}
		}
		// A link that leads nowhere, or cannot be read, is probably meant for the view.
		isLinkless := func(e *entry) bool { return e.Tool != "" && p.tools[e.Tool].View == nil }
		if p.App.Server != nil && len(p.passOf(missingResource).findings) == 0 && !slices.ContainsFunc(p.passOf(invalidMeta).findings, isLinkless) {
			reportOrphans(p)
		}
	},
}

func reportOrphans(p *Pass) {
	seen := map[string]bool{}
	for _, tool := range p.App.Tools {
		if tool.View != nil {
			seen[unversioned(tool.View.URI)] = true
		}
	}
	for _, listed := range p.App.Server.Listing {
		stem := unversioned(listed.URI)
		if seen[stem] || !strings.HasPrefix(listed.URI, protocol.Scheme) || listed.MIMEType != protocol.MIMEType || isMentioned(p.App, listed.URI) {
			continue
		}
		seen[stem] = true
		p.Report(Finding{
			Resource: listed.URI,
			Message:  fmt.Sprintf("no tool names the view %s, so no host will show it", quote(listed.URI)),
			Help:     fmt.Sprintf(`add "_meta": {"ui": {"resourceUri": %s}} to the tool whose result it shows, or remove it`, quote(listed.URI)),
		})
	}
}

// isMentioned reports whether a view may be reached in another way: by an older key, or by a view that reads it.
func isMentioned(app *facts.App, uri string) bool {
	return slices.ContainsFunc(app.Views, func(view *facts.View) bool { return view.URI != uri && strings.Contains(view.HTML, uri) }) ||
		slices.ContainsFunc(app.Tools, func(tool *facts.Tool) bool { return tool.View != nil && bytes.Contains(tool.Raw, []byte(`"`+uri+`"`)) })
}

var (
	uriWord = regexp.MustCompile(`[A-Za-z0-9]+`)
	// versionWord matches a number, a version, or a hash as bundlers write one.
	versionWord = regexp.MustCompile(`^(?:v?\d+|[0-9a-f]{6,}|\w*\d[A-Za-z]\w*\d\w*|(?:[a-z0-9]*[A-Z]){3,}[a-z0-9]*)$`)
)

// unversioned returns the words of a URI that stay the same from one release to the next.
func unversioned(uri string) string {
	uri, _, _ = strings.Cut(uri, "?")
	uri, _, _ = strings.Cut(uri, "#")
	words := slices.DeleteFunc(uriWord.FindAllString(uri, -1), versionWord.MatchString)
	for i, word := range words {
		words[i] = strings.TrimRight(word, "0123456789")
	}
	return strings.Join(words, " ")
}
