package uimeta

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/web/csp"
)

// Meant returns what a resource's _meta.ui was meant to declare, looking past
// misspelt keys and malformed values. Its CSP is nil unless it has an entry.
func Meant(ui protocol.Object) protocol.UI {
	modes, preferred := protocol.ParseModes(ui)
	return protocol.UI{
		CSP:           meantCSP(lookup(ui, "csp", resourceKeys)),
		Permissions:   meantPermissions(lookup(ui, "permissions", resourceKeys)),
		Domain:        ui.Text("domain"),
		PrefersBorder: protocol.As[*bool](ui["prefersBorder"]),
		DisplayModes:  modes,
		PreferredMode: preferred,
	}
}

// MeantBy is as [Meant], for a resource's whole _meta.
func MeantBy(meta protocol.Object) protocol.UI {
	ui := Meant(meta.Object("ui"))
	ui.OpenAI = protocol.ParseOpenAI(meta)
	return ui
}

func meantCSP(value json.RawMessage) *csp.Domains {
	declared := protocol.As[protocol.Object](value)
	if declared == nil { // a policy in a string, or a bare list, could be for any use
		declared = protocol.Object{}
		for _, key := range cspKeys {
			declared[key] = value
		}
	}
	return meantDomains(declared)
}

func meantDomains(declared protocol.Object) *csp.Domains {
	lists := map[string][]string{}
	for _, written := range slices.Sorted(maps.Keys(declared)) {
		if key := meantKey(written, cspKeys); key != "" {
			lists[key] = append(lists[key], meantEntries(declared[written])...)
		}
	}
	d := csp.Domains{
		Connect: lists["connectDomains"], Resource: lists["resourceDomains"],
		Frame: lists["frameDomains"], BaseURI: lists["baseUriDomains"],
	}
	if len(d.Connect)+len(d.Resource)+len(d.Frame)+len(d.BaseURI) == 0 {
		return nil
	}
	return &d
}

// texts returns a string, or the strings of an array.
func texts(value json.RawMessage) []string {
	if text := protocol.As[string](value); text != "" {
		return []string{text}
	}
	return protocol.Object{"": value}.Texts("")
}

func meantEntries(list json.RawMessage) []string {
	var entries []string
	for _, text := range texts(list) {
		entries = append(entries, salvage(text)...)
	}
	return entries
}

var slips = strings.NewReplacer("https//", "https://", "http//", "http://", "://", "://", ":/", "://")

// salvage returns the sources in an entry that may hold several, or have a slip in it.
func salvage(entry string) []string {
	if isSource(entry) {
		return []string{entry}
	}
	var sources []string
	for _, word := range strings.FieldsFunc(entry, func(r rune) bool { return strings.ContainsRune(" \t\r\n,;'\"", r) }) {
		if word = strings.TrimPrefix(slips.Replace(cutAt(word, "?#")), "//"); isSource(word) {
			sources = append(sources, word)
		}
	}
	return sources
}

// isSource reports whether an entry can admit anything. By CSP's grammar a lone
// word, such as "self" without its quotes, is a host, but not one that exists.
func isSource(entry string) bool {
	source, err := csp.ParseSource(entry)
	return err == nil && (source.Scheme != "" || strings.ContainsAny(source.Host, ".*") || source.Host == "localhost")
}

func cutAt(text, stops string) string {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return text[:i]
	}
	return text
}

func meantPermissions(value json.RawMessage) protocol.Object {
	var meant protocol.Object
	names := texts(value)
	for name, setting := range protocol.As[protocol.Object](value) {
		if string(setting) != "false" && string(setting) != "null" {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if key := meantKey(name, permissionKeys); key != "" {
			if meant == nil {
				meant = protocol.Object{}
			}
			meant[key] = json.RawMessage("{}")
		}
	}
	return meant
}

// MeantURI returns the resourceUri of a tool's _meta.ui, however it is spelled.
func MeantURI(ui protocol.Object) string {
	return protocol.As[string](lookup(ui, "resourceUri", toolKeys))
}
