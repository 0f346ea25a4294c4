package uimeta

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// A Fault is one thing wrong with a _meta.ui.
type Fault struct {
	Message, Help string
	// Unsure is set if it rests on a guess at what a key was meant to be.
	Unsure bool
	// Unread holds the origins under a key of the csp that hosts do not read.
	Unread *csp.Domains
}

// ToolFaults checks the _meta of a tool. A csp or permissions there is passed
// over: whatever its form, the fault is its place.
func ToolFaults(meta protocol.Object) []Fault {
	var v validator
	ui := v.object("_meta.ui", meta.Value("ui"), toolKeys, `{"resourceUri": "ui://..."}`)
	v.expect("_meta.ui.resourceUri", ui["resourceUri"], "a string", `"ui://app/view"`)
	if v.expect("_meta.ui.visibility", ui["visibility"], "an array", `["model", "app"]`) {
		for _, item := range protocol.As[[]json.RawMessage](ui["visibility"]) {
			if audience := protocol.As[protocol.Audience](item); audience != protocol.Model && audience != protocol.App {
				v.add(`list "model", "app" or both`, "_meta.ui.visibility has the unknown value %.80s", item)
			}
		}
	}
	if v.expect("_meta.ui.entrypoints", ui["entrypoints"], "an array", `[{"type": "global"}]`) {
		for _, item := range protocol.As[[]json.RawMessage](ui["entrypoints"]) {
			if kindOf(protocol.As[protocol.Object](item)["type"]) != "a string" {
				v.add(`write each as {"type": "global"} or {"type": "thread"}`, "_meta.ui.entrypoints has %.80s, which is no object with a type", item)
			}
		}
	}
	return v.faults
}

// ResourceFaults checks the _meta of a resource.
func ResourceFaults(meta protocol.Object) []Fault {
	var v validator
	ui := v.object("_meta.ui", meta.Value("ui"), resourceKeys, `{"prefersBorder": true}`)
	v.expect("_meta.ui.domain", ui["domain"], "a string", "the domain that your host documents")
	v.expect("_meta.ui.prefersBorder", ui["prefersBorder"], "a boolean", "true or false")
	v.modes(ui)

	permissions := v.object("_meta.ui.permissions", ui["permissions"], permissionKeys, `{"clipboardWrite": {}}`)
	for _, key := range permissionKeys {
		v.expect("_meta.ui.permissions."+key, permissions[key], "an object", "{} to request it, or leave the key out")
	}
	policy := v.object("_meta.ui.csp", ui["csp"], cspKeys, `{"resourceDomains": ["https://cdn.example.com"]}`)
	for _, key := range cspKeys {
		if path := "_meta.ui.csp." + key; v.expect(path, policy[key], "an array", `["https://example.com"]`) {
			for _, entry := range protocol.As[[]json.RawMessage](policy[key]) {
				v.entry(path, entry)
			}
		}
	}
	return v.faults
}

func (v *validator) modes(ui protocol.Object) {
	const listPath, preferredPath = "_meta.ui.availableDisplayModes", "_meta.ui.preferredDisplayMode"
	isKnown := func(path string, value json.RawMessage) bool {
		known := slices.Contains(protocol.DisplayModes, protocol.As[string](value))
		if !known {
			v.add(`use "inline", "fullscreen" or "pip"`, "%s has the unknown value %.80s", path, value)
		}
		return known
	}
	if v.expect(listPath, ui["availableDisplayModes"], "an array", `["inline", "fullscreen"]`) {
		for _, item := range protocol.As[[]json.RawMessage](ui["availableDisplayModes"]) {
			isKnown(listPath, item)
		}
	}
	available, preferred := protocol.ParseModes(ui)
	if value := ui["preferredDisplayMode"]; v.expect(preferredPath, value, "a string", `"fullscreen"`) && isKnown(preferredPath, value) &&
		available != nil && !slices.Contains(available, preferred) {
		v.add("add it to that list, or remove the preference", "%s is %q, which availableDisplayModes does not list", preferredPath, preferred)
	}
}

type validator struct {
	faults []Fault
}

func (v *validator) add(help, format string, args ...any) {
	v.faults = append(v.faults, Fault{Message: fmt.Sprintf(format, args...), Help: help})
}

// expect reports whether a value is there and of the kind wanted.
func (v *validator) expect(path string, value json.RawMessage, kind, example string) bool {
	switch actual := kindOf(value); actual {
	case kind:
		return true
	case "":
	case "null":
		v.add("leave the key out: the SDK's schema does not accept null", "%s is null, not %s", path, kind)
	default:
		v.add("write "+example, "%s is %s, not %s", path, actual, kind)
	}
	return false
}

// object returns a value that should be an object, having checked the spelling of its keys.
func (v *validator) object(path string, value json.RawMessage, known []string, example string) protocol.Object {
	if !v.expect(path, value, "an object", example) {
		return nil
	}
	o := protocol.As[protocol.Object](value)
	for _, key := range slices.Sorted(maps.Keys(o)) {
		// Beside the right key, another spelling may be there for another host.
		if meant := meantKey(key, known); meant != "" && o[meant] == nil {
			v.add(fmt.Sprintf("rename it to %q", meant), "%s has the key %.80q, which hosts do not read", path, key)
			fault := &v.faults[len(v.faults)-1]
			if fault.Unsure = !isSlip(key, meant); slices.Contains(cspKeys, meant) {
				fault.Unread = meantDomains(protocol.Object{key: o[key]})
			}
		}
	}
	return o
}

var keywords = strings.Fields("none self unsafe-eval unsafe-inline wasm-unsafe-eval")

func (v *validator) entry(path string, value json.RawMessage) {
	const form = "write each entry as scheme://host[:port], such as https://cdn.example.com or https://*.example.com"
	if kind := kindOf(value); kind != "a string" {
		v.add(form, "%s has an entry that is %s, not an origin", path, kind)
		return
	}
	entry := protocol.As[string](value)
	switch sources := salvage(entry); {
	case isSource(entry):
	case slices.Contains(keywords, strings.Trim(entry, "'")):
		v.add("remove it: a resource can declare only origins", "%s has the CSP keyword %.80s, not an origin", path, entry)
	case len(sources) > 0:
		v.add(`write "`+strings.Join(sources, `", "`)+`"`, "%s has %.80q, which is not an origin", path, entry)
	default:
		v.add(form, "%s has %.80q, which is not an origin", path, entry)
	}
}

func kindOf(value json.RawMessage) string {
	if len(value) == 0 {
		return ""
	}
	switch value[0] {
	case '{':
		return "an object"
	case '[':
		return "an array"
	case '"':
		return "a string"
	case 't', 'f':
		return "a boolean"
	case 'n':
		return "null"
	}
	return "a number"
}
