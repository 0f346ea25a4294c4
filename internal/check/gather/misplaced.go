package gather

import (
	"bytes"
	"cmp"
	"slices"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/uimeta"
	"mcpapp/internal/web/csp"
)

// linkDeclared ties a tool to the view that its declaration names, even in the wrong place.
func (g *gatherer) linkDeclared(tool *facts.Tool) {
	if uri := tool.ResourceURI(); uri != "" {
		tool.View = g.view(uri)
		return
	}
	if uri := uimeta.MeantURI(tool.Meta.Object("ui")); uri != "" { // a misspelling is its own finding
		tool.View = g.view(uri)
		return
	}
	for _, meta := range misplacedOnTool(tool) {
		g.linkMisplaced(tool, meta)
	}
}

func (g *gatherer) linkMisplaced(tool *facts.Tool, meta facts.MisplacedMeta) {
	if uri := meta.UI.Text("resourceUri"); tool.View == nil && uri != "" {
		tool.View, tool.MisplacedLink = g.view(uri), meta.Where
	}
}

// misplacedOnTool returns the places on a tool and its results where authors put a _meta.ui.
func misplacedOnTool(tool *facts.Tool) []facts.MisplacedMeta {
	declared := protocol.As[protocol.Object](tool.Raw)
	misplaced := []facts.MisplacedMeta{
		{UI: tool.Meta.Object("ui"), Where: "on the tool"},
		{UI: unnested(tool.Meta), Where: `in the tool's _meta, outside "ui"`},
		{UI: declared.Object("meta").Object("ui"), Where: `in the tool's "meta", which lacks the underscore`},
		{UI: declared.Object("annotations").Object("ui"), Where: "in the tool's annotations"},
	}
	for _, call := range tool.Calls {
		meta := call.Result.Meta
		misplaced = append(misplaced, facts.MisplacedMeta{UI: meta.Object("ui"), Where: "on the tool's result"})
		if uri := meta[protocol.FlatResourceURIKey]; uri != nil {
			misplaced = append(misplaced, facts.MisplacedMeta{UI: protocol.Object{"resourceUri": uri}, Where: "on the tool's result"})
		}
	}
	for i := range misplaced {
		misplaced[i].Tool = tool.Name
	}
	return slices.DeleteFunc(misplaced, isEmpty)
}

// misplacedInRead returns those around a view's content.
func misplacedInRead(content app.Served, listing *protocol.Resource) []facts.MisplacedMeta {
	misplaced := []facts.MisplacedMeta{
		{UI: content.Answer.Object("_meta").Object("ui"), Where: `on the read's result, beside "contents"`},
		{UI: unnested(content.Meta), Where: `in the content's _meta, outside "ui"`},
	}
	if content.Meta == nil && bytes.Contains(content.Item, []byte(`"meta"`)) { // the item is large, and seldom worth a second parse
		ui := protocol.As[protocol.Object](content.Item).Object("meta").Object("ui")
		misplaced = append(misplaced, facts.MisplacedMeta{UI: ui, Where: `in the content's "meta", which lacks the underscore`})
	}
	if listing != nil {
		misplaced = append(misplaced, facts.MisplacedMeta{UI: listing.Meta.Object("ui"), Where: "in resources/list", Listed: true})
	}
	return slices.DeleteFunc(misplaced, isEmpty)
}

func isEmpty(meta facts.MisplacedMeta) bool { return len(meta.UI) == 0 }

// unnested returns the keys of a _meta that belong one level down, in "ui".
func unnested(meta protocol.Object) protocol.Object {
	ui := protocol.Object{}
	for _, key := range []string{"csp", "permissions"} {
		for _, written := range []string{key, "ui/" + key, "ui." + key} {
			// A tool's own "permissions" may be about who can call it.
			if meta.Object(written) != nil {
				ui[key] = meta[written]
			}
		}
	}
	for _, written := range []string{"resourceUri", "ui.resourceUri"} {
		if bytes.HasPrefix(meta[written], []byte(`"ui:`)) {
			ui["resourceUri"] = meta[written]
		}
	}
	return ui
}

// attachTools gives each view its tools, their calls and their misplaced declarations.
func (g *gatherer) attachTools() {
	for _, tool := range g.known.Tools {
		view := tool.View
		if view == nil {
			continue
		}
		view.Resource.Misplaced = append(view.Resource.Misplaced, misplacedOnTool(tool)...)
		if tool.Renders() {
			view.Tools, view.Calls = append(view.Tools, tool), append(view.Calls, tool.Calls...)
		}
	}
}

// attachUI gives a view the declarations that it is judged by.
func (g *gatherer) attachUI(view *facts.View) {
	resource := view.Resource
	switch {
	case resource == nil: // with no declaration to read, the project's word has to be taken for it
		view.UI = meantUI(nil, nil, slices.Concat(g.AllowOrigins, g.Project.Bundle.AllowOrigins))
	case resource.Content != nil:
		view.UI, view.UIByAgent = meantUI(resource.Content.Meta, resource.Misplaced, g.AllowOrigins), map[string]protocol.UI{}
		for agent, meta := range resource.MetaByAgent {
			view.UIByAgent[agent] = meantUI(meta, resource.Misplaced, g.AllowOrigins)
		}
	}
}

func meantUI(meta protocol.Object, misplaced []facts.MisplacedMeta, allowed []string) protocol.UI {
	ui := uimeta.MeantBy(meta)
	for _, other := range misplaced {
		meant := uimeta.Meant(other.UI)
		ui.CSP = cmp.Or(ui.CSP, meant.CSP)
		if ui.Permissions == nil {
			ui.Permissions = meant.Permissions
		}
	}
	if len(allowed) > 0 {
		ui.CSP = cmp.Or(ui.CSP, new(csp.Domains))
		for _, list := range []*[]string{&ui.CSP.Connect, &ui.CSP.Resource, &ui.CSP.Frame, &ui.CSP.BaseURI} {
			*list = append(*list, allowed...)
		}
	}
	return ui
}
