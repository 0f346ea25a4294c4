package secret

import (
	"encoding/json"
	"regexp"
)

var stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// HideInJSON applies hide to the value of each string, so that an escape cannot keep a secret from it. The rest stays as it is.
func HideInJSON(document []byte, hide func(string) string) []byte {
	return stringLiteral.ReplaceAllFunc(document, func(literal []byte) []byte {
		var text string
		if json.Unmarshal(literal, &text) != nil {
			return literal
		}
		if hidden := hide(text); hidden != text {
			literal, _ = json.Marshal(hidden) // any string can be encoded
		}
		return literal
	})
}
