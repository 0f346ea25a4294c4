package loads

import (
	"mcpapp/internal/web/markup"
)

// A Script is JavaScript that a document will run.
type Script struct {
	Code string
	Kind ScriptKind
}

// A ScriptKind is a way in which a document runs a script.
type ScriptKind int

// The kinds of script.
const (
	ClassicScript ScriptKind = iota
	ModuleScript
	EventHandler
)

// ParseScripts reads scripts that are not yet in a document as [Parse] would if they
// were. The elements are the document's. It returns a Page for each script, whose
// spans are within that script's Code.
func ParseScripts(elements []*markup.Element, scripts []Script) []*Page {
	r := newReader("")
	r.findBase(elements)
	for _, e := range elements {
		r.noteID(e)
	}
	parsed := make([]*script, len(scripts))
	for i, s := range scripts { // all before any is read, since they share globals
		parsed[i], _ = parseScript(s.Code, 0, s.Kind, r.redefined)
	}
	pages := make([]*Page, len(scripts))
	for i, s := range parsed {
		r.Page = Page{}
		if s != nil {
			r.readScript(s)
		} else {
			r.Unread = []markup.Span{{End: len(scripts[i].Code)}}
		}
		pages[i] = r.finish()
	}
	return pages
}
