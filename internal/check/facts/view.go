package facts

import (
	"cmp"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/loads"
)

// A View is one HTML page of the app, and all that is declared about it.
type View struct {
	// URI is empty for a file that stands for no resource.
	URI string
	// File is the author's entry, or the finished file, as messages show it.
	// It is empty for a view that is known only from a server.
	File string
	// Tools are those that render the view for the model.
	Tools []*Tool
	// Calls are the results to show in the view: those of its tools, then canned ones, then samples.
	Calls []*Call

	// Resource is what the server said, and nil for a view that no server was asked for.
	Resource *Resource
	// Unserved takes its place for a view of the project's that the server lacks and no tool names.
	Unserved *Resource
	// HTML is empty, and Page nil, if the view could not be read.
	HTML string
	Page *loads.Page
	// UI is what the author meant to declare, wherever and however it was written,
	// and any origins allowed by a flag. Judging loads by it keeps one misplaced
	// declaration from becoming a finding for every load.
	UI protocol.UI
	// UIByAgent holds the same for each host's User-Agent with which the view was read as well.
	UIByAgent map[string]protocol.UI
	// Source leads from HTML back to what the author wrote. It is never nil.
	Source Source

	// Runs are the view's runs in a browser.
	Runs []*record.Run
}

// Name names the view in a message.
func (v *View) Name() string { return cmp.Or(v.URI, v.File) }

// MIMEType returns that of the view's content, or "" if no server gave one.
func (v *View) MIMEType() string {
	if v.Resource == nil || v.Resource.Content == nil {
		return ""
	}
	return v.Resource.Content.MIMEType
}

// UIIn returns the view's declaration as a host gets it and reads it.
func (v *View) UIIn(host *profile.Host) protocol.UI {
	if ui, ok := v.UIByAgent[host.UserAgent]; ok {
		return host.Read(ui)
	}
	return host.Read(v.UI)
}

// A Resource is the server's account of a view.
type Resource struct {
	// Listing is the entry in resources/list, or nil.
	Listing *protocol.Resource
	// Content is the first item of resources/read, which is the one that hosts use.
	// It is nil if there is none, and then Unreadable says why.
	Content    *protocol.Resource
	Unreadable string
	// MetaByAgent holds the content's _meta for each host's User-Agent with which it was read as well.
	MetaByAgent map[string]protocol.Object
	// Misplaced are the other places that have something like a _meta.ui for the view.
	Misplaced []MisplacedMeta
	// Alternatives are the listed views, for a URI that could not be read.
	Alternatives []string
}

// A MisplacedMeta is a declaration that is not on the view's content.
type MisplacedMeta struct {
	UI protocol.Object
	// Where completes "it is declared only ...".
	Where string
	// Tool is set if it is on a tool or its result, and Listed if it is on the listing.
	Tool   string
	Listed bool
}

// A Source is the text behind a view, which is read only if a finding needs it.
type Source interface {
	// Locate returns the author's place for the bytes of the view's HTML from start
	// up to end. Its File is empty if the view is known only from a server.
	Locate(start, end int) diag.Place
	// Text returns the content of a File that Locate named, or of the view's own.
	Text(file string) *diag.Source
}
