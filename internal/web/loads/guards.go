package loads

// This file tells which code may never run in a host, although the page has it.

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// isGuarded reports whether a site is behind a test that may keep it from running in
// a host, or in a function that is called only behind one.
func (s *script) isGuarded(at site) bool {
	if slices.ContainsFunc(at.conditions, s.isGuard) {
		return true
	}
	if at.function == nil {
		return false
	}
	tests := s.callTests[string(at.function.Data)]
	guarded := 0
	for _, call := range tests[:min(len(tests), maxSteps)] {
		if declared(call.callee) == declared(at.function) && s.isGuard(call.condition) {
			guarded++
		}
	}
	return guarded > 0 && guarded == int(declared(at.function).Uses)-1 // the declaration is a use too
}

func (s *script) isGuard(condition js.IExpr) bool {
	return s.isFixed(condition, maxSwitchDepth) || s.testsEnvironment(condition)
}

// maxSwitchDepth bounds the operators in a switch, whose variables may refer to each other in a circle.
const maxSwitchDepth = 4

// isFixed reports whether a condition hangs on a switch that is set in the source, such as DEBUG or MODE === "mock".
func (s *script) isFixed(condition js.IExpr, depth int) bool {
	if depth == 0 {
		return false
	}
	switch n := s.value(condition).(type) {
	case *js.LiteralExpr:
		return n.TokenType != js.ThisToken
	case *js.UnaryExpr:
		return n.Op == js.NotToken && s.isFixed(n.X, depth-1)
	case *js.BinaryExpr:
		x, y := s.isFixed(n.X, depth-1), s.isFixed(n.Y, depth-1)
		return x && y || n.Op == js.AndToken && (x || y)
	}
	return false
}

// testsEnvironment reports whether a condition asks where the page is running.
// What it guards is commonly for a browser tab or a development server alone.
func (s *script) testsEnvironment(condition js.IExpr) bool {
	pending := []js.IExpr{condition}
	for i := 0; i < min(len(pending), maxSteps); i++ {
		switch n := s.value(pending[i]).(type) {
		case *js.BinaryExpr:
			if s.isOwnWindow(n.X) && s.isOuterWindow(n.Y) || s.isOuterWindow(n.X) && s.isOwnWindow(n.Y) {
				return true
			}
			pending = append(pending, n.X, n.Y)
		case *js.UnaryExpr:
			pending = append(pending, n.X)
		case *js.CallExpr:
			pending = append(pending, n.X, argument(n.Args.List, 0))
		case *js.NewExpr:
			_, args := invocation(n)
			pending = append(pending, argument(args, 0))
		case *js.DotExpr:
			if name := s.builtin(n); strings.HasPrefix(name, "location.") || name == "process" {
				return true
			}
			pending = append(pending, n.X)
		}
	}
	return false
}

func (s *script) isOwnWindow(expr js.IExpr) bool {
	return isGlobalObject(expr) || s.builtin(expr) == "self"
}

func (s *script) isOuterWindow(expr js.IExpr) bool {
	return s.builtin(expr) == "parent" || s.builtin(expr) == "top"
}
