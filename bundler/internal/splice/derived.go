package splice

import (
	"strings"
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"mcpapp/internal/diag"
	"mcpapp/internal/web/markup"
)

// Derived returns what a compiler made of source. A span is traced by finding
// its text in the source, and failing that by sourceMap, which may be nil.
func Derived(source Text, value string, sourceMap []byte) Text {
	mapped := Mapped(value, sourceMap, func(string) Text { return source })
	return Text{value, func(span markup.Span) diag.Place {
		quoted := strings.Trim(span.In(value), "\"'`")
		if at := strings.Index(source.Value, quoted); at >= 0 && at == strings.LastIndex(source.Value, quoted) {
			return source.Place(markup.Span{Start: at, End: at + len(quoted)})
		}
		if place := mapped.Place(span); place.File != "" {
			return place
		}
		return diag.Place{File: source.Place(markup.Span{}).File}
	}}
}

// Mapped returns generated code whose origin is given by a source map, which is
// parsed only when a place is asked for. sources returns the text of each name in it.
func Mapped(value string, sourceMap []byte, sources func(name string) Text) Text {
	generated := diag.NewSource("", value)
	parse := sync.OnceValues(func() (*sourcemap.Consumer, error) { return sourcemap.Parse("", sourceMap) })
	var indexes sync.Map // of each source by name, built once however many places are asked for
	return Text{value, func(span markup.Span) diag.Place {
		mappings, err := parse()
		if err != nil {
			return diag.Place{}
		}
		start := generated.Place(span.Start, span.Start)
		name, _, line, column, ok := mappings.Source(start.Line, start.Column-1)
		if !ok {
			return diag.Place{}
		}
		source := sources(name)
		index, _ := indexes.LoadOrStore(name, diag.NewSource("", source.Value))
		return source.Place(align(source.Value, index.(*diag.Source).Offset(line, column+1), span.In(value)))
	}}
}

// alignWindow is how far past a mapped position the same text is looked for, in bytes.
const alignWindow = 200

// align returns the span of text near an offset of source. A source map marks
// only where a token starts, while a fault may lie inside it, as a URL does in a string.
func align(source string, at int, text string) markup.Span {
	window := source[at:min(at+len(text)+alignWindow, len(source))]
	if i := strings.Index(window, text); i >= 0 && !strings.Contains(window[:i], "\n") {
		return markup.Span{Start: at + i, End: at + i + len(text)}
	}
	return markup.Span{Start: at, End: at + max(strings.IndexAny(window, " \t\r\n(),;"), min(len(window), 1))}
}

// lazySource puts off naming the file, since that takes a system call and few files are ever named.
func lazySource(path, content string) func() *diag.Source {
	return sync.OnceValue(func() *diag.Source { return diag.NewSource(diag.DisplayPath(path), content) })
}
