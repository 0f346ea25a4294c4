package rules

import (
	"fmt"
	"strings"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/web/csp"
)

// maxQuoted bounds, in characters, what a message repeats of an app's own text.
const maxQuoted = 80

// shorten cuts outside text to a length that suits a message.
func shorten(text string) string {
	count := 0
	for i := range text {
		if count++; count > maxQuoted {
			return text[:i] + "…"
		}
	}
	return text
}

// quote returns outside text shortened and in quotes.
func quote(text string) string { return fmt.Sprintf("%q", shorten(text)) }

// enumerate joins words as a sentence does: "a, b and c".
func enumerate(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// titles names hosts in a sentence.
func titles(profiles []*profile.Host) string {
	names := make([]string, len(profiles))
	for i, host := range profiles {
		names[i] = host.Title
	}
	return enumerate(names, "and")
}

// loadedThing names what is loaded under a directive.
func loadedThing(directive csp.Directive) string {
	switch directive {
	case csp.Script:
		return "a script"
	case csp.Style:
		return "a style sheet"
	case csp.Image:
		return "an image"
	case csp.Media:
		return "media"
	case csp.Font:
		return "a font"
	case csp.Worker:
		return "a worker"
	case csp.Frame:
		return "a frame"
	case csp.Object:
		return "an embedded object"
	case csp.Connect:
		return "data"
	}
	return "files"
}

// grouped writes a count with a comma between thousands.
func grouped(count int) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%s,%03d", grouped(count/1000), count%1000)
}
