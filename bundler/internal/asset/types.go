package asset

import (
	"encoding/base64"
	"net/url"
	"strings"

	"mcpapp/bundler/internal/layout"
)

// mediaTypes is written out because the system's own table differs between
// machines, and the same input must give the same bytes everywhere.
var mediaTypes = map[string]string{
	".apng": "image/apng", ".avif": "image/avif", ".bmp": "image/bmp", ".cur": "image/x-icon", ".gif": "image/gif",
	".ico": "image/x-icon", ".jfif": "image/jpeg", ".jpeg": "image/jpeg", ".jpg": "image/jpeg", ".jxl": "image/jxl",
	".pjp": "image/jpeg", ".pjpeg": "image/jpeg", ".png": "image/png", ".svg": "image/svg+xml", ".webp": "image/webp",

	".aac": "audio/aac", ".flac": "audio/flac", ".m4a": "audio/mp4", ".mp3": "audio/mpeg", ".oga": "audio/ogg",
	".ogg": "audio/ogg", ".opus": "audio/ogg", ".wav": "audio/wav",
	".m4v": "video/mp4", ".mov": "video/quicktime", ".mp4": "video/mp4", ".ogv": "video/ogg", ".webm": "video/webm",
	".vtt": "text/vtt",

	".eot": "application/vnd.ms-fontobject", ".otf": "font/otf", ".ttf": "font/ttf", ".woff": "font/woff", ".woff2": "font/woff2",

	".bin": "application/octet-stream", ".css": "text/css", ".csv": "text/csv", ".geojson": "application/geo+json",
	".glb": "model/gltf-binary", ".gltf": "model/gltf+json", ".html": "text/html", ".js": "text/javascript",
	".json": "application/json", ".md": "text/markdown", ".mjs": "text/javascript", ".pdf": "application/pdf",
	".txt": "text/plain", ".wasm": "application/wasm", ".webmanifest": "application/manifest+json", ".xml": "application/xml",
}

// A Kind says how a page can use a file's URL.
type Kind int

// The kinds of file.
const (
	Unknown Kind = iota
	Media        // an image, sound, video or subtitles, which every host loads from a data: URL
	Font
	Wasm
	Code // a script, a style sheet or a page, which no data: URL can stand for
	Data // anything else that has a known type
)

// KindOf goes by the extension of a path.
func KindOf(path string) Kind {
	mediaType := mediaTypes[layout.Ext(path)]
	switch group, name, _ := strings.Cut(mediaType, "/"); {
	case mediaType == "":
		return Unknown
	case group == "image", group == "audio", group == "video", name == "vtt":
		return Media
	case group == "font":
		return Font
	case name == "wasm":
		return Wasm
	case name == "javascript", name == "css", name == "html":
		return Code
	}
	return Data
}

// Decode returns the content of a data: URL, if text is one.
func Decode(text string) (content string, ok bool) {
	head, body, found := strings.Cut(text, ",")
	if head = strings.ToLower(head); !found || !strings.HasPrefix(head, "data:") {
		return "", false
	}
	if unescaped, err := url.PathUnescape(body); err == nil {
		body = unescaped
	}
	if !strings.HasSuffix(head, ";base64") {
		return body, true
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(body, "="))
	return string(data), err == nil
}
