// Package uimeta reads _meta.ui as its author wrote it: strictly, to say where it
// breaks the SDK's schema, and leniently, to say what it was meant to declare.
package uimeta

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"mcpapp/internal/diag/suggest"
	"mcpapp/internal/mcp/protocol"
)

var (
	toolKeys       = []string{"resourceUri", "visibility", "entrypoints"}
	resourceKeys   = []string{"csp", "permissions", "domain", "prefersBorder", "availableDisplayModes", "preferredDisplayMode"}
	cspKeys        = []string{"connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"}
	permissionKeys = slices.Sorted(maps.Keys(protocol.Permissions))
)

// synonyms maps keys that authors make up, in lower case and without separators,
// to the real ones. An empty value marks a key that some host or proposal does read.
var synonyms = map[string]string{
	"scriptsrc": "resourceDomains", "stylesrc": "resourceDomains", "imgsrc": "resourceDomains",
	"fontsrc": "resourceDomains", "mediasrc": "resourceDomains", "scriptdomains": "resourceDomains",
	"styledomains": "resourceDomains", "imgdomains": "resourceDomains", "imagedomains": "resourceDomains",
	"fontdomains": "resourceDomains", "mediadomains": "resourceDomains", "resources": "resourceDomains",
	"connectsrc": "connectDomains", "connect": "connectDomains", "framesrc": "frameDomains",
	"baseuri": "baseUriDomains", "contentsecuritypolicy": "csp", "clipboard": "clipboardWrite",
	"location": "geolocation", "uri": "resourceUri", "resource": "resourceUri",
	"displaymodes":    "availableDisplayModes",
	"redirectdomains": "", "linktrusteddomains": "", "clipboardread": "",
}

var separators = strings.NewReplacer("-", "", "_", "")

// meantKey returns the known key that a key is, or is a slip for, or else "".
func meantKey(key string, known []string) string {
	if synonym, ok := synonyms[separators.Replace(strings.ToLower(key))]; ok {
		if slices.Contains(known, synonym) {
			return synonym
		}
		return ""
	}
	nearest, _ := suggest.Nearest(key, known)
	return nearest
}

// isSlip reports whether a key differs from the one meant only in case, separators and a letter, or in a long one two.
func isSlip(key, meant string) bool {
	return levenshtein.ComputeDistance(separators.Replace(strings.ToLower(key)), strings.ToLower(meant)) <= min(2, len(meant)/5)
}

// lookup returns the value of one of the known keys, however it is spelled.
func lookup(o protocol.Object, key string, known []string) json.RawMessage {
	if value := o.Value(key); value != nil {
		return value
	}
	for _, written := range slices.Sorted(maps.Keys(o)) {
		if meantKey(written, known) == key {
			return o.Value(written)
		}
	}
	return nil
}
