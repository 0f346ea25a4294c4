package loads

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// maxSteps bounds the work of evaluating one expression. Variables may refer to
// each other in a circle, or double in length at every step.
const maxSteps = 64

// declared returns the variable that a use refers to.
func declared(v *js.Var) *js.Var {
	for v.Link != nil {
		v = v.Link
	}
	return v
}

// value follows parentheses and variables that have one value.
func (s *script) value(expr js.IExpr) js.IExpr {
	for range maxSteps {
		switch n := expr.(type) {
		case *js.GroupExpr:
			expr = n.X
		case *js.Var:
			v := declared(n)
			if s.values[v] == nil || s.redefined[string(v.Data)] {
				return v
			}
			expr = s.values[v]
		default:
			return expr
		}
	}
	return nil
}

func argument(args []js.Arg, i int) js.IExpr {
	if i >= len(args) || args[i].Rest {
		return nil
	}
	return args[i].Value
}

// lastName returns the c of a.b.c, or the name of a variable or keyword.
func lastName(expr js.IExpr) []byte {
	switch n := expr.(type) {
	case *js.Var:
		return n.Data
	case *js.LiteralExpr:
		return n.Data
	case *js.DotExpr:
		if name, ok := n.Y.(js.LiteralExpr); ok {
			return name.Data
		}
	}
	return nil
}

// receiver returns the a.b of a.b.c.
func receiver(expr js.IExpr) js.IExpr {
	if dot, ok := expr.(*js.DotExpr); ok {
		return dot.X
	}
	return nil
}

func isGlobalObject(expr js.IExpr) bool {
	v, ok := expr.(*js.Var)
	if !ok || declared(v).Decl != js.NoDecl {
		return false
	}
	name := string(v.Data)
	return name == "window" || name == "globalThis" || name == "self"
}

// builtin returns the path of the browser's own global that expr names, such as
// "navigator.sendBeacon", or "" if it names anything else.
func (s *script) builtin(expr js.IExpr) string {
	name := string(lastName(expr))
	switch n := expr.(type) {
	case *js.Var:
		if declared(n).Decl != js.NoDecl {
			return ""
		}
	case *js.DotExpr:
		if !isGlobalObject(n.X) {
			if parent := s.builtin(n.X); parent != "" {
				return parent + "." + name
			}
			return ""
		}
	default:
		return ""
	}
	if _, ok := s.redefined[name]; ok {
		return ""
	}
	return name
}

// invocation returns the parts of a call, made with or without new.
func invocation(node js.INode) (callee js.IExpr, args []js.Arg) {
	switch n := node.(type) {
	case *js.CallExpr:
		return n.X, n.Args.List
	case *js.NewExpr:
		if n.Args != nil {
			args = n.Args.List
		}
		return n.X, args
	}
	return nil, nil
}

// hole stands for a part of a string that only running the script would tell.
const hole = "\uFFFC"

// A text is as much of a string as is written out.
type text struct {
	value string
	// token is the literal that the string starts with.
	token []byte
}

func (t text) plus(next text) text {
	if t.value == "" {
		return next
	}
	return text{t.value + next.value, t.token}
}

func (s *script) text(expr js.IExpr) text {
	steps := maxSteps
	return s.evaluate(expr, &steps)
}

func (s *script) evaluate(expr js.IExpr, steps *int) text {
	if *steps--; *steps < 0 {
		return text{value: hole}
	}
	switch n := s.value(expr).(type) {
	case *js.LiteralExpr:
		if n.TokenType == js.StringToken {
			return s.literal(n.Data)
		}
	case *js.BinaryExpr:
		if n.Op == js.AddToken {
			return s.evaluate(n.X, steps).plus(s.evaluate(n.Y, steps))
		}
	case *js.TemplateExpr:
		if n.Tag == nil {
			return s.template(n, steps)
		}
	case *js.DotExpr:
		if string(lastName(n)) == "href" && s.constructs(n.X, "URL") {
			return s.evaluate(n.X, steps)
		}
	case *js.NewExpr, *js.CallExpr:
		return s.wrapped(n, steps)
	}
	return text{value: hole}
}

func (s *script) template(n *js.TemplateExpr, steps *int) text {
	var t text
	for _, part := range n.List[:min(len(n.List), maxSteps)] {
		t = t.plus(s.literal(part.Value)).plus(s.evaluate(part.Expr, steps))
	}
	if len(n.List) > maxSteps {
		return t
	}
	return t.plus(s.literal(n.Tail))
}

// wrapped returns the URL inside a call that only wraps or makes one.
func (s *script) wrapped(call js.IExpr, steps *int) text {
	callee, args := invocation(call)
	if string(lastName(callee)) == "toString" && s.constructs(receiver(callee), "URL") {
		return s.evaluate(receiver(callee), steps)
	}
	switch s.builtin(callee) {
	case "Request":
		return s.evaluate(argument(args, 0), steps)
	case "URL":
		return s.resolved(argument(args, 0), argument(args, 1), steps)
	case "URL.createObjectURL":
		return text{"blob:" + hole, lastName(callee)}
	}
	return text{value: hole}
}

// resolved returns as much of new URL(reference, base) as decides where it leads.
func (s *script) resolved(reference, base js.IExpr, steps *int) text {
	t := s.evaluate(reference, steps)
	_, besidePage := receiver(base).(*js.ImportMetaExpr)
	switch known, _, _ := strings.Cut(t.value, hole); {
	case strings.Contains(known, "://"), besidePage:
		return t
	case len(known) > 1 && known[0] == '/' && known[1] != '/':
		return s.evaluate(base, steps).plus(text{value: "/" + hole})
	}
	return text{value: hole}
}

func (s *script) constructs(expr js.IExpr, class string) bool {
	callee, _ := invocation(s.value(expr))
	return s.builtin(callee) == class
}

func (s *script) literal(token []byte) text {
	if s.budget -= len(token); s.budget < 0 {
		return text{value: hole}
	}
	return text{unquote(token), token}
}

// unquote returns the value of a string token, or of one part of a template.
func unquote(token []byte) string {
	if len(token) < 2 {
		return ""
	}
	inner, ok := bytes.CutSuffix(token[1:], []byte("${"))
	if !ok {
		inner = token[1 : len(token)-1]
	}
	var b strings.Builder
	for rest := string(inner); ; {
		plain, escaped, ok := strings.Cut(rest, `\`)
		b.WriteString(plain)
		if !ok {
			return b.String()
		}
		r, _, tail, err := strconv.UnquoteChar(rest[len(plain):], 0)
		if rest = escaped; err == nil { // any other character stands for itself
			b.WriteRune(r)
			rest = tail
		}
	}
}
