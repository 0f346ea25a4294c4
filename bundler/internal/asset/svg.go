package asset

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/svg"

	"mcpapp/bundler/internal/layout"
	"mcpapp/internal/web/markup"
)

// In these, white space or entities carry meaning that the minifier does not keep.
// It also shortens whatever looks like a number, so that id="1000" and dur="1000ms" get an exponent.
var fragileSVG = regexp.MustCompile(`<(text|foreignObject|!ENTITY|\w+:svg|animate|set)|\s(id|class|result)=["'][-+.\d]`)

// minifySVG returns data as it is unless it can be made smaller safely.
func minifySVG(data []byte) []byte {
	if !utf8.Valid(data) || fragileSVG.Match(data) {
		return data
	}
	var out bytes.Buffer
	// The minifier writes over its input.
	if err := svg.Minify(minify.New(), &out, bytes.NewReader(bytes.Clone(data)), nil); err != nil {
		return data
	}
	return out.Bytes()
}

// definitions are the SVG elements that draw nothing until something refers to them.
var definitions = strings.Fields("clippath defs desc filter lineargradient marker mask metadata pattern radialgradient style symbol title")

// needsSprite reports whether a URL is useless as an image: its fragment names
// a definition, or the file is a sheet of symbols and a script will add the fragment.
func (s *Store) needsSprite(target layout.Target) bool {
	text, err := s.ledger.ReadText(target.Path)
	if err != nil || target.Fragment == "" && !strings.Contains(text.Value, "<symbol") {
		return false
	}
	draws := false
	for _, e := range markup.Parse(text.Value) {
		isDefinition := slices.Contains(definitions, e.Name)
		if e.Has("id") && "#"+e.Get("id") == target.Fragment {
			return isDefinition
		}
		draws = draws || e.Parent != nil && e.Parent.Parent == nil && !isDefinition
	}
	return !draws
}
