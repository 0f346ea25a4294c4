package loads

import (
	"bytes"

	"github.com/tdewolff/parse/v2/js"
)

// certainCalls returns the calls that a script makes whatever its data: on load,
// or in a handler that it sets on load, and with no branch or catch around them.
//
// Bundled libraries are full of eval, alert and window.open that never run, or run
// as a probe with a fallback. Only what is certain can be held against a view.
func (s *script) certainCalls() []js.IExpr {
	r := reach{script: s, entered: map[*js.BlockStmt]bool{}}
	r.block(&s.ast.BlockStmt)
	for i := 0; i < len(r.pending); i++ {
		r.block(r.pending[i])
	}
	return r.calls
}

type reach struct {
	*script
	entered map[*js.BlockStmt]bool
	pending []*js.BlockStmt
	calls   []js.IExpr
}

func (r *reach) block(block *js.BlockStmt) {
	for _, statement := range block.List {
		switch n := statement.(type) {
		case *js.ExprStmt:
			r.expr(n.Value)
		case *js.VarDecl:
			for _, element := range n.List {
				r.expr(element.Default)
			}
		case *js.ReturnStmt:
			r.expr(n.Value)
		case *js.IfStmt:
			r.expr(n.Cond)
		}
		if mayLeave(statement) {
			return
		}
	}
}

func (r *reach) expr(expr js.IExpr) {
	if condition := conditionOf(expr); condition != nil {
		r.expr(condition)
		return
	}
	switch n := expr.(type) {
	case *js.CallExpr, *js.NewExpr:
		r.call(n)
	case *js.GroupExpr:
		r.expr(n.X)
	case *js.UnaryExpr:
		r.expr(n.X)
	case *js.DotExpr:
		r.expr(n.X)
	case *js.CommaExpr:
		for _, item := range n.List {
			r.expr(item)
		}
	case *js.BinaryExpr:
		r.binary(n)
	}
}

func (r *reach) binary(n *js.BinaryExpr) {
	if n.Op == js.OrEqToken || n.Op == js.AndEqToken || n.Op == js.NullishEqToken {
		return
	}
	r.expr(n.X)
	r.expr(n.Y)
	if n.Op == js.EqToken && receiver(n.X) != nil && bytes.HasPrefix(lastName(n.X), []byte("on")) {
		r.enter(n.Y)
	}
}

func (r *reach) call(call js.IExpr) {
	callee, args := invocation(call)
	name := string(lastName(callee))
	if name == "catch" || name == "then" && len(args) > 1 || isOptional(call) || isOptional(callee) {
		return
	}
	r.calls = append(r.calls, call)
	r.expr(callee)
	r.enter(callee)
	for _, arg := range args {
		r.expr(arg.Value)
		switch name {
		case "addEventListener", "then", "setTimeout", "setInterval", "requestAnimationFrame":
			r.enter(arg.Value)
		}
	}
}

// isOptional reports whether expr is part of a chain with ?., which tests for a feature.
func isOptional(expr js.IExpr) bool {
	switch n := expr.(type) {
	case *js.CallExpr:
		return n.Optional
	case *js.DotExpr:
		_, onVariable := n.X.(*js.Var) // as in button?.addEventListener
		return n.Optional && !onVariable && string(lastName(n)) != "addEventListener"
	}
	return false
}

// enter queues the body of expr, if that is a function not yet seen.
func (r *reach) enter(expr js.IExpr) {
	var body *js.BlockStmt
	switch n := r.value(expr).(type) {
	case *js.ArrowFunc:
		body = &n.Body
	case *js.FuncDecl:
		if !n.Generator {
			body = &n.Body
		}
	}
	if body != nil && !r.entered[body] {
		r.entered[body] = true
		r.pending = append(r.pending, body)
	}
}

// mayLeave reports whether a statement can end its function, which makes all
// that follows it conditional.
func mayLeave(statement js.IStmt) bool {
	var finder exitFinder
	js.Walk(&finder, statement)
	return finder.found
}

type exitFinder struct{ found bool }

func (f *exitFinder) Enter(node js.INode) js.IVisitor {
	switch node.(type) {
	case *js.ReturnStmt, *js.ThrowStmt:
		f.found = true
	case js.IExpr, *js.ExprStmt:
		return nil
	}
	return f
}

func (*exitFinder) Exit(js.INode) {}
