package gallery

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/secret"
	"mcpapp/internal/host/record"
)

// A censor keeps secrets out of a gallery: those of a known shape, and the server's own credentials.
type censor struct {
	mask   secret.Mask
	redact func(string) string
	// withheld has the files of the pictures that may show one.
	withheld map[string]bool
}

func newCensor(known *facts.App, album *Album, redact func(string) string) *censor {
	c := &censor{secret.Mask{}, redact, map[string]bool{}}
	leaky := map[*facts.View]bool{}
	for _, view := range known.Views {
		runs := slices.Clone(view.Runs)
		for _, s := range album.sittings[view] {
			runs = append(runs, s.Wide...)
		}
		leaky[view] = c.inspect(view, runs)
	}
	if known.Release == nil {
		return c
	}
	for _, old := range known.Release.Views {
		wasLeaky := c.inspect(old.View, old.Runs)
		for _, restyle := range old.Restyles {
			for _, file := range restyle.Pictures {
				c.withheld[file] = wasLeaky || leaky[restyle.View]
			}
		}
	}
	return c
}

// inspect learns the secrets of a view, and reports whether it has any. If so, all its pictures are
// withheld, since a view can draw a secret in ways that leave no text.
func (c *censor) inspect(view *facts.View, runs []*record.Run) (leaks bool) {
	scan := func(text string) {
		found := secret.Find(text)
		c.mask.Add(found)
		leaks = leaks || found != nil
	}
	scan(view.HTML)
	for _, call := range view.Calls {
		scan(string(call.Arguments))
		scan(string(call.Result.Raw))
	}
	var files []string
	for _, run := range runs {
		for _, step := range run.Steps {
			files = append(files, filepath.ToSlash(step.Screenshot))
			for _, e := range step.Exchanges {
				scan(string(e.Answer))
			}
			if step.Screen != nil {
				shown := strings.Join(step.Screen.Lines, "\n")
				scan(shown)
				// A header's or a variable's value may be an ordinary word, so only one on screen counts.
				leaks = leaks || c.redact(shown) != shown
			}
		}
	}
	for _, file := range files {
		c.withheld[file] = c.withheld[file] || leaks
	}
	return leaks
}

// text returns text without secrets. It may be JSON, as a result's text often is.
func (c *censor) text(text string) string {
	hide := func(s string) string { return c.mask.Text(c.redact(s)) }
	return hide(string(secret.HideInJSON([]byte(text), hide)))
}

// json returns a document indented, and without secrets.
func (c *censor) json(document json.RawMessage) string {
	var indented bytes.Buffer
	if json.Indent(&indented, document, "", "  ") != nil {
		return c.text(string(document))
	}
	return c.text(indented.String())
}
