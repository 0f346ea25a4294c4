package entry

import (
	"mcpapp/bundler/internal/snippet"
	"mcpapp/bundler/internal/splice"
	"mcpapp/internal/web/markup"
)

// addSprites adds the SVG files that the finished page refers to by fragment.
func (p *page) addSprites(bundled splice.Text) splice.Text {
	sprites := p.Assets.Sprites(bundled.Value)
	if sprites == "" {
		return bundled
	}
	var edits splice.Edits
	elements := markup.Parse(bundled.Value)
	for _, e := range elements {
		// A fragment does not reach out of a shadow root, so a template carries its own copy.
		if e.Name == "template" && !e.Inert && e.EndTag.Start > e.Tag.End {
			edits.Insert(e.EndTag.Start, splice.Plain(p.Assets.Sprites(bundled.Value[e.Tag.End:e.EndTag.Start])))
		}
	}

	// Last in the body, the sprites come before every deferred script and disturb few selectors.
	at := len(bundled.Value)
	if body := find(elements, "body"); body != nil && body.EndTag.Start > 0 {
		at = body.EndTag.Start
	}
	edits.Insert(at, splice.Plain(sprites))
	if find(elements, "script") != nil {
		edits.Insert(at, classicScript(snippet.Call(snippet.KeepSprites))...)
	}
	return edits.Apply(bundled)
}
