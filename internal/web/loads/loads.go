package loads

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/markup"
)

// A scriptReader finds the loads and uses of one script.
type scriptReader struct {
	*reader
	*script
	certain map[js.INode]bool
	// elements are those that the script makes or finds, by the expression that does so.
	elements map[js.IExpr]*markup.Element
}

func (r *reader) readScript(s *script) {
	sr := scriptReader{r, s, map[js.INode]bool{}, map[js.IExpr]*markup.Element{}}
	handled := map[js.IExpr]bool{} // a call whose failure is handled is a probe
	for _, v := range s.watched {
		handled[s.value(v)] = true
	}
	for _, condition := range s.tested {
		// A view that asks whether its popup opened has a plan for when it does not.
		if callee, _ := invocation(s.value(condition)); s.builtin(callee) == "open" {
			handled[s.value(condition)] = true
		}
	}
	for _, call := range s.certainCalls() {
		if !handled[call] {
			sr.certain[call] = true
			r.Uses = append(r.Uses, s.uses(call)...)
		}
	}
	for _, site := range s.sites {
		if !s.isGuarded(site) {
			sr.readSite(site.node)
		}
	}
	for _, e := range sr.elements {
		sr.readBuilt(e)
	}
}

func (r *scriptReader) readSite(node js.INode) {
	switch n := node.(type) {
	case *js.ImportStmt:
		r.importFrom(n, r.literal(n.Module))
	case *js.ExportStmt:
		r.importFrom(n, r.literal(n.Module))
	case *js.BinaryExpr:
		r.set(receiver(n.X), string(lastName(n.X)), n.Y)
	default:
		r.readCall(node)
	}
}

var loaders = map[string]csp.Directive{
	"fetch": csp.Connect, "WebSocket": csp.Connect, "EventSource": csp.Connect, "navigator.sendBeacon": csp.Connect,
	"Worker": csp.Worker, "SharedWorker": csp.Worker, "Audio": csp.Media,
}

var httpMethods = strings.Fields("GET HEAD POST PUT PATCH DELETE")

func (r *scriptReader) readCall(call js.INode) {
	callee, args := invocation(call)
	first, second := argument(args, 0), argument(args, 1)
	builtin, name := r.builtin(callee), string(lastName(callee))
	keyword, _ := callee.(*js.LiteralExpr)
	switch {
	case loaders[builtin] != "":
		r.request(call, r.text(first), loaders[builtin])
	case keyword != nil && keyword.TokenType == js.ImportToken:
		r.importFrom(call, r.text(first))
	case builtin == "FontFace":
		r.readFontSource(r.text(second))
	case builtin == "Object.assign":
		r.setAll(r.element(first), second)
	case name == "open":
		r.readOpen(call, receiver(callee), r.text(first).value, r.text(second))
	case name == "setAttribute":
		r.set(receiver(callee), r.text(first).value, second)
	case name == "insertAdjacentHTML":
		r.readFragment(r.text(second))
	default: // compiled JSX, and hyperscript: h("img", { src })
		if tag := r.text(first).value; slices.Contains(jsxLoaders, tag) && makesElement(name, second) {
			r.elements[second] = &markup.Element{Name: tag}
			r.setAll(r.elements[second], second)
		}
	}
}

func (r *scriptReader) readOpen(call js.INode, target js.IExpr, method string, url text) {
	switch {
	case !slices.Contains(httpMethods, strings.ToUpper(method)):
	case r.constructs(target, "XMLHttpRequest"):
		r.request(call, url, csp.Connect)
	case !r.isPlainObject(target):
		r.unsure(url.value)
	}
}

// request notes a load by a call. A data: or blob: URL counts only in a call that
// is certain, since libraries try those first and then do without.
func (r *scriptReader) request(call js.INode, url text, directive csp.Directive) {
	if url.token != nil && (inlineURL(url.value) == nil || r.certain[call]) {
		r.load(url.value, directive, r.inner(url.token))
	}
}

func (r *scriptReader) importFrom(node js.INode, specifier text) {
	if r.badImportMap {
		return
	}
	if address, ok := r.imports.Resolve(specifier.value, pagePath); ok {
		specifier.value = address
	}
	_, isDynamic := node.(*js.CallExpr)
	if isDynamic && isBare(specifier.value) && !r.certain[node] {
		return // code for another runtime, such as import("fs")
	}
	r.certain[node] = r.certain[node] || !isDynamic
	r.request(node, specifier, csp.Script)
}

func isBare(specifier string) bool {
	return !strings.ContainsAny(specifier[:min(len(specifier), 1)], "./") && !strings.Contains(specifier, "://")
}

func (r *scriptReader) readFontSource(source text) {
	for _, ref := range markup.CSSRefs(source.value) {
		r.load(ref.URL, csp.Font, r.find(source, ref.URL))
	}
}

// inner returns the place of a string token without its delimiters.
func (s *script) inner(token []byte) markup.Span {
	if len(token) > 1 && bytes.ContainsAny(token[:1], "\"'`}") {
		token = bytes.TrimSuffix(token[1:len(token)-1], []byte("$"))
	}
	return s.span(token)
}

// find returns the place of a URL within a longer string, or failing that the string's.
func (s *script) find(in text, url string) markup.Span {
	const slack = 4096 // for the expressions and escapes in the string as written
	known, _, _ := strings.Cut(url, hole)
	code := s.code[s.span(in.token).Start-s.start:]
	code = code[:min(len(code), len(in.value)+slack)]
	if i := bytes.Index(code, []byte(known)); i >= 0 {
		return s.span(code[i : i+len(known)])
	}
	return s.span(in.token)
}
