package schema

import (
	"net/url"
	"strconv"
	"strings"
)

// maxDepth bounds a descent through a schema, which may refer to itself.
const maxDepth = 32

var unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")

// at returns the object at a JSON Pointer, or nil.
func at(document any, pointer string) map[string]any {
	node := document
	for _, token := range strings.Split(pointer, "/")[1:] {
		object, _ := node.(map[string]any)
		list, _ := node.([]any)
		node = object[unescapeToken.Replace(token)]
		if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < len(list) {
			node = list[i]
		}
	}
	object, _ := node.(map[string]any)
	return object
}

// localRef returns the pointer of a $ref within the same document.
func localRef(node map[string]any) (pointer string, ok bool) {
	ref, _ := node["$ref"].(string)
	fragment, ok := strings.CutPrefix(ref, "#")
	pointer, err := url.PathUnescape(fragment)
	return pointer, ok && err == nil && (pointer == "" || pointer[0] == '/')
}
