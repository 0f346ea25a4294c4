package loads

import (
	"strings"

	"mcpapp/internal/web/feature"

	"github.com/tdewolff/parse/v2/js"
)

// uses returns the features that a call needs.
func (s *script) uses(call js.IExpr) []Use {
	callee, args := invocation(call)
	name := s.builtin(callee)
	var uses []Use
	for _, f := range s.features(name, args) {
		uses = append(uses, Use{s.calleeSpan(callee, args), f, spelling(name)})
	}
	return uses
}

func (s *script) features(builtin string, args []js.Arg) []feature.Feature {
	switch builtin {
	case "eval", "Function":
		return []feature.Feature{feature.Eval}
	case "setTimeout", "setInterval":
		if s.text(argument(args, 0)).token != nil {
			return []feature.Feature{feature.Eval}
		}
	case "WebAssembly.Module", "WebAssembly.compile", "WebAssembly.compileStreaming",
		"WebAssembly.instantiate", "WebAssembly.instantiateStreaming":
		return []feature.Feature{feature.Wasm}
	case "alert", "confirm", "prompt":
		return []feature.Feature{feature.Dialog}
	case "open":
		if target := argument(args, 1); target == nil || s.text(target).value == "_blank" {
			return []feature.Feature{feature.Popup}
		}
	case "navigator.clipboard.write", "navigator.clipboard.writeText":
		return []feature.Feature{feature.ClipboardWrite}
	case "navigator.geolocation.getCurrentPosition", "navigator.geolocation.watchPosition":
		return []feature.Feature{feature.Geolocation}
	case "navigator.mediaDevices.getUserMedia":
		return s.devices(argument(args, 0))
	}
	return nil
}

// devices returns what the constraints of getUserMedia ask for.
func (s *script) devices(constraints js.IExpr) []feature.Feature {
	var features []feature.Feature
	if isOn(s.property(constraints, "video")) {
		features = append(features, feature.Camera)
	}
	if isOn(s.property(constraints, "audio")) {
		features = append(features, feature.Microphone)
	}
	return features
}

// isOn reports whether a constraint is an object or true, which minifiers write as !0.
func isOn(constraint js.IExpr) bool {
	switch n := constraint.(type) {
	case *js.ObjectExpr:
		return true
	case *js.UnaryExpr:
		return n.Op == js.NotToken && string(lastName(n.X)) == "0"
	}
	return string(lastName(constraint)) == "true"
}

// property returns the value that an object literal gives to a key, or nil.
func (s *script) property(object js.IExpr, key string) js.IExpr {
	if literal, ok := s.value(object).(*js.ObjectExpr); ok {
		for _, property := range literal.List {
			if property.Name != nil && property.Name.IsIdent([]byte(key)) {
				return property.Value
			}
		}
	}
	return nil
}

func spelling(builtin string) string {
	switch {
	case builtin == "open":
		return "window.open()"
	case builtin == "Function" || builtin == "WebAssembly.Module":
		return "new " + builtin + "()"
	case strings.HasPrefix(builtin, "set"):
		return builtin + "() with a string"
	}
	return builtin + "()"
}
