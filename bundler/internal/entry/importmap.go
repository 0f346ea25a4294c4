package entry

import (
	"encoding/json"
	"errors"
	"maps"

	"mcpapp/bundler/internal/inline"
	"mcpapp/internal/diag"
	"mcpapp/internal/web/importmap"
	"mcpapp/internal/web/markup"
)

// importMap applies an import map to the build, and leaves in the page the entries for remote modules.
func (p *page) importMap(e *markup.Element) {
	doc, err := importmap.Parse(e.Text.Value)
	if err != nil {
		var at markup.Span
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = markup.Span{Start: max(int(syntax.Offset)-1, 0), End: int(syntax.Offset)}
		}
		p.fail(e.Text.Locate(at), diag.Errorf("the import map is not valid: %w", err).
			WithHelp(`write it as strict JSON, such as {"imports": {"name": "./file.js"}}`))
		return
	}
	p.ImportMap.Add(doc)

	isLocal := func(_, address string) bool { return markup.ReachOf(address) != markup.Remote }
	maps.DeleteFunc(doc.Imports, isLocal)
	maps.DeleteFunc(doc.Scopes, func(_ string, entries importmap.Entries) bool {
		maps.DeleteFunc(entries, isLocal)
		return len(entries) == 0
	})
	if len(doc.Imports)+len(doc.Scopes) == 0 {
		p.edits.Set(e.Outer, "")
	} else {
		p.edits.Set(e.Text.Span, inline.JSON(doc))
	}
}
