package loads

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"mcpapp/internal/web/markup"
)

// A script is one parsed script, indexed in a single walk.
type script struct {
	code  []byte
	start int // of code in the document
	ast   *js.AST
	// redefined holds the globals that any script of the page defines or replaces.
	// A page that supplies its own fetch or confirm does not use the browser's.
	// The value tells whether the global is ever assigned to.
	redefined map[string]bool
	// values holds the one value of each variable, or nil if it has several.
	values map[*js.Var]js.IExpr
	// watched holds the variables on which an error handler is set.
	watched []*js.Var
	// tested holds the variables and calls on whose truth a branch depends.
	tested []js.IExpr
	// callTests holds the calls of variables that are made in a branch, by name.
	callTests map[string][]testedCall
	sites     []site
	// budget is how many more bytes of literals may be read. Without it, a long
	// string that is used many times would cost the product of the two.
	budget int
	// conditions are those of the branches around the node being walked.
	conditions []js.IExpr
	// functions are the names of the declared functions around it.
	functions []*js.Var
}

// A testedCall is a call of a variable, with the condition of the nearest branch.
type testedCall struct {
	callee    *js.Var
	condition js.IExpr
}

// A site is a node that may load something. Whether it does is decided once every
// variable of the page is known.
type site struct {
	node       js.INode
	conditions []js.IExpr
	function   *js.Var // the nearest declared one around it, if any
}

func parseScript(text string, start int, kind ScriptKind, redefined map[string]bool) (*script, error) {
	// With room for its sentinel the parser does not copy, so tokens point into code.
	code := append(make([]byte, 0, len(text)+1), text...)
	ast, err := js.Parse(parse.NewInputBytes(code), js.Options{Inline: kind == EventHandler})
	if err != nil {
		return nil, err
	}
	s := &script{code: code, start: start, ast: ast, redefined: redefined, values: map[*js.Var]js.IExpr{}}
	s.callTests = map[string][]testedCall{}
	s.budget = 4*len(code) + 1<<20
	if kind == ClassicScript {
		for _, global := range ast.Declared {
			if _, ok := redefined[string(global.Data)]; !ok {
				redefined[string(global.Data)] = false
			}
		}
	}
	js.Walk(s, ast)
	return s, nil
}

// Enter implements [js.IVisitor].
func (s *script) Enter(node js.INode) js.IVisitor {
	switch n := node.(type) {
	case *js.Var, *js.LiteralExpr:
		return nil
	case *js.VarDecl:
		for _, element := range n.List {
			if v, ok := element.Binding.(*js.Var); ok {
				s.define(v, element.Default)
			}
		}
	case *js.FuncDecl:
		if n.Name != nil {
			s.define(n.Name, n)
			s.functions = append(s.functions, n.Name)
		}
	case *js.BinaryExpr:
		if isAssignment(n.Op) {
			s.noteAssignment(n)
		}
	case *js.UnaryExpr:
		switch n.Op {
		case js.PreIncrToken, js.PostIncrToken, js.PreDecrToken, js.PostDecrToken:
			s.forget(n.X)
		}
	case *js.ForOfStmt:
		s.forget(n.Init)
	case *js.CallExpr:
		s.noteCall(n)
	case *js.NewExpr:
		if name := string(lastName(n.X)); loaders[name] != "" || name == "FontFace" {
			s.noteSite(n)
		}
	case *js.ImportStmt, *js.ExportStmt:
		s.noteSite(node)
	}
	if condition := conditionOf(node); condition != nil {
		s.conditions = append(s.conditions, condition)
		s.noteTest(condition)
	}
	return s
}

// Exit implements [js.IVisitor].
func (s *script) Exit(node js.INode) {
	if conditionOf(node) != nil {
		s.conditions = s.conditions[:len(s.conditions)-1]
	} else if n, ok := node.(*js.FuncDecl); ok && n.Name != nil {
		s.functions = s.functions[:len(s.functions)-1]
	}
}

// conditionOf returns the test of a node that branches, and nil for any other.
func conditionOf(node js.INode) js.IExpr {
	switch n := node.(type) {
	case *js.IfStmt:
		return n.Cond
	case *js.CondExpr:
		return n.Cond
	case *js.BinaryExpr:
		if n.Op == js.AndToken || n.Op == js.OrToken || n.Op == js.NullishToken {
			return n.X
		}
	}
	return nil
}

func isAssignment(op js.TokenType) bool {
	switch op {
	case js.EqToken, js.AddEqToken, js.SubEqToken, js.OrEqToken, js.AndEqToken, js.NullishEqToken:
		return true
	}
	return false
}

func (s *script) noteAssignment(n *js.BinaryExpr) {
	s.forget(n.X)
	switch string(lastName(n.X)) {
	case "src", "srcset", "poster", "href", "rel", "type", "innerHTML", "outerHTML":
		if n.Op == js.EqToken {
			s.noteSite(n)
		}
	case "host", "hostname", "port", "protocol":
		s.forget(receiver(n.X))
	case "onerror":
		s.watch(n.X)
	}
}

func (s *script) noteTest(condition js.IExpr) {
	switch n := condition.(type) {
	case *js.UnaryExpr:
		s.noteTest(n.X)
	case *js.Var, *js.CallExpr:
		s.tested = append(s.tested, n)
	}
}

func (s *script) noteCall(n *js.CallExpr) {
	if callee, ok := n.X.(*js.Var); ok && len(s.conditions) > 0 {
		name := string(callee.Data)
		s.callTests[name] = append(s.callTests[name], testedCall{callee, s.conditions[len(s.conditions)-1]})
	}
	first, isLiteral := argument(n.Args.List, 0).(*js.LiteralExpr)
	switch string(lastName(n.X)) {
	case "fetch", "import", "sendBeacon", "open", "setAttribute", "assign", "insertAdjacentHTML":
		s.noteSite(n)
	case "catch":
		s.watch(n.X)
	case "addEventListener":
		if isLiteral && unquote(first.Data) == "error" {
			s.watch(n.X)
		}
	default:
		if _, hasProps := argument(n.Args.List, 1).(*js.ObjectExpr); isLiteral && hasProps {
			s.noteSite(n)
		}
	}
}

// nearestConditions bounds the branches kept for a site, and so the memory that
// a generated chain of thousands of them can take.
const nearestConditions = 8

func (s *script) noteSite(node js.INode) {
	nearest := s.conditions[max(len(s.conditions)-nearestConditions, 0):]
	at := site{node: node, conditions: slices.Clone(nearest)}
	if len(s.functions) > 0 {
		at.function = s.functions[len(s.functions)-1]
	}
	s.sites = append(s.sites, at)
}

func (s *script) watch(member js.IExpr) {
	if v, ok := receiver(member).(*js.Var); ok {
		s.watched = append(s.watched, declared(v))
	}
}

func (s *script) define(v *js.Var, value js.IExpr) {
	v = declared(v)
	if _, seen := s.values[v]; seen {
		value = nil
	}
	s.values[v] = value
}

// forget notes that whatever target names has no single value.
func (s *script) forget(target js.IExpr) {
	switch n := target.(type) {
	case *js.Var:
		v := declared(n)
		s.values[v] = nil
		if v.Decl == js.NoDecl {
			s.redefined[string(v.Data)] = true
		}
	case *js.DotExpr:
		if isGlobalObject(n.X) {
			s.redefined[string(lastName(n))] = true
		}
	case *js.ArrayExpr:
		for _, element := range n.List {
			s.forget(element.Value)
		}
	case *js.ObjectExpr:
		for _, property := range n.List {
			s.forget(property.Value)
		}
	}
}

// span returns the place of a token in the document. The parser keeps no
// positions, but its tokens are slices of the code.
func (s *script) span(token []byte) markup.Span {
	offset := int(uintptr(unsafe.Pointer(unsafe.SliceData(token))) - uintptr(unsafe.Pointer(unsafe.SliceData(s.code))))
	if offset < 0 || offset >= len(s.code) {
		return markup.Span{Start: s.start, End: s.start}
	}
	return markup.Span{Start: offset, End: offset + len(token)}.Shift(s.start)
}

// calleeSpan returns the place of the name that a call is made by. All uses of a
// variable in one scope share a token, so a literal argument is the better guide.
func (s *script) calleeSpan(callee js.IExpr, args []js.Arg) markup.Span {
	name := lastName(callee)
	if written := s.text(argument(args, 0)).token; written != nil {
		before := bytes.TrimRight(s.code[:s.span(written).Start-s.start], "( \t\r\n")
		if bytes.HasSuffix(before, name) {
			name = before[len(before)-len(name):]
		}
	}
	return s.span(name)
}
