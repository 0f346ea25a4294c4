package conform

import (
	"encoding/base64"
	"strings"
	"time"
)

// The shapes that every revision shares.
var (
	named = fields{"name": text, "title?": text, "icons?": arrayOf(object(fields{
		"src": text, "mimeType?": text, "sizes?": arrayOf(text), "theme?": oneOf("light", "dark"),
	}))}
	meta      = fields{"_meta?": anyObject}
	annotated = meta.with(fields{"annotations?": object(fields{
		"audience?": arrayOf(oneOf("user", "assistant")),
		"priority?": where("a number from 0 to 1", func(v any) bool { n, ok := v.(float64); return ok && n >= 0 && n <= 1 }),
		"lastModified?": where("a date and time with its zone", func(v any) bool {
			s, _ := v.(string)
			_, err := time.Parse(time.RFC3339, s)
			_, errInMinutes := time.Parse("2006-01-02T15:04Z07:00", s)
			return err == nil || errInMinutes == nil
		}),
	})})
	base64Text = where("base64", isBase64).advising("send the bytes in plain base64, with no data: prefix")

	resource     = named.with(annotated, fields{"uri": text, "description?": text, "mimeType?": text, "size?": number})
	textContents = object(meta.with(fields{"uri": text, "mimeType?": text, "text": text}))
	blobContents = object(meta.with(fields{"uri": text, "mimeType?": text, "blob": base64Text}))
	contents     = chosen(func(o map[string]any) shape {
		if o["blob"] != nil && !is[string](o["text"]) {
			return blobContents
		}
		return textContents
	})

	media  = object(annotated.with(fields{"data": base64Text, "mimeType": text}))
	blocks = map[string]shape{
		"text":          object(annotated.with(fields{"text": text})),
		"image":         media,
		"audio":         media,
		"resource":      object(annotated.with(fields{"resource": contents})),
		"resource_link": object(resource),
	}
	content = arrayOf(chosen(func(o map[string]any) shape {
		if kind, _ := o["type"].(string); blocks[kind] != nil {
			return blocks[kind]
		}
		return object(fields{"type": oneOf("text", "image", "audio", "resource", "resource_link")})
	})).advising(`return "content": [{"type": "text", "text": "..."}]`)

	tool = named.with(meta, fields{"description?": text, "annotations?": object(fields{
		"title?": text, "readOnlyHint?": boolean, "destructiveHint?": boolean, "idempotentHint?": boolean, "openWorldHint?": boolean,
	})})
	objectType = fields{"type": oneOf("object").advising(`put "type": "object" at the top of the schema, even beside anyOf or $ref`)}

	listChanged  = fields{"listChanged?": boolean}
	capabilities = object(fields{
		"experimental?": objectOf(anyObject), "extensions?": objectOf(anyObject), "logging?": anyObject, "completions?": anyObject,
		"prompts?": object(listChanged), "tools?": object(listChanged), "resources?": object(listChanged.with(fields{"subscribe?": boolean})),
	})
	page = fields{"nextCursor?": text}
)

const schemaHelp = `give the tool a JSON Schema of an object: {"type": "object"} if it has no arguments`

// The results of revision 2025-11-25 and earlier, by method.
var (
	objectSchema     = object(objectType.with(fields{"properties?": anyObject, "required?": arrayOf(text)}))
	handshakeResults = map[string]shape{
		"initialize": object(meta.with(fields{
			"protocolVersion": oneOf("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07").
				advising(`answer with a revision of MCP itself, such as the one that the client asked for`),
			"capabilities":  capabilities,
			"serverInfo":    object(named.with(fields{"version": text, "websiteUrl?": text, "description?": text})),
			"instructions?": text,
		})),
		"tools/list": object(meta.with(page, fields{"tools": arrayOf(object(tool.with(fields{
			"inputSchema":   objectSchema.advising(schemaHelp),
			"outputSchema?": objectSchema,
			"execution?":    object(fields{"taskSupport?": oneOf("required", "optional", "forbidden")}),
		})))})),
		"tools/call": object(meta.with(fields{
			"content?":           content,
			"structuredContent?": anyObject.advising(`put the value in an object, such as {"items": [...]}`),
			"isError?":           boolean,
		})),
		"resources/list": object(meta.with(page, fields{"resources": arrayOf(object(resource))})),
		"resources/read": object(meta.with(fields{"contents": arrayOf(contents)})),
	}
)

// The results of revision 2026-07-28, by method.
var (
	complete = meta.with(fields{
		"resultType": oneOf("complete").advising(`under revision 2026-07-28, give every result "resultType": "complete"`).causedBy("resultType"),
	})
	cacheable = complete.with(fields{
		"ttlMs":      cacheHint(where("a whole number from 0", func(v any) bool { n, _ := v.(float64); return isInteger(v) && n >= 0 })),
		"cacheScope": cacheHint(oneOf("public", "private")),
	})
	statelessResults = map[string]shape{
		"server/discover": object(meta.with(fields{"supportedVersions": arrayOf(text), "capabilities": capabilities, "instructions?": text})),
		"tools/list": object(cacheable.with(page, fields{"tools": arrayOf(object(tool.with(fields{
			"inputSchema":   object(objectType.with(fields{"$schema?": text})).advising(schemaHelp),
			"outputSchema?": object(fields{"$schema?": text}),
		})))})),
		"tools/call":     object(complete.with(fields{"content": content, "isError?": boolean})),
		"resources/list": object(cacheable.with(page, fields{"resources": arrayOf(object(resource))})),
		"resources/read": object(cacheable.with(fields{"contents": arrayOf(contents)})),
	}
)

func results(stateless bool) map[string]shape {
	if stateless {
		return statelessResults
	}
	return handshakeResults
}

func cacheHint(s shape) shape {
	return s.advising(`under revision 2026-07-28, give each list and read "ttlMs" and "cacheScope", such as 0 and "private"`).causedBy("caching")
}

// isBase64 is as forgiving as JavaScript's atob, which needs no padding and skips white space.
func isBase64(value any) bool {
	s, ok := value.(string)
	s = strings.Join(strings.Fields(s), "")
	if len(s)%4 == 0 {
		s = strings.TrimSuffix(strings.TrimSuffix(s, "="), "=")
	}
	_, err := base64.RawStdEncoding.DecodeString(s)
	return ok && err == nil
}
