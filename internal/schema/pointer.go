package schema

import "strings"

// maxDepth bounds a descent through a schema, which may refer to itself.
const maxDepth = 32

var (
	escapeToken   = strings.NewReplacer("~", "~0", "/", "~1")
	unescapeToken = strings.NewReplacer("~1", "/", "~0", "~")
)

// at returns the object at a JSON Pointer through objects, or nil.
func at(document any, pointer string) map[string]any {
	node, _ := document.(map[string]any)
	for _, token := range strings.Split(pointer, "/")[1:] {
		node, _ = node[unescapeToken.Replace(token)].(map[string]any)
	}
	return node
}

// localRef returns the pointer of a $ref within the same document.
func localRef(node map[string]any) (pointer string, ok bool) {
	ref, _ := node["$ref"].(string)
	pointer, ok = strings.CutPrefix(ref, "#")
	return pointer, ok && (pointer == "" || pointer[0] == '/')
}
