package gallery

import (
	"path/filepath"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// A Gallery is what a report shows beyond its findings' words. It holds no secret.
type Gallery struct {
	Exhibits []Exhibit
	// Evidence has the pictures of the findings that have any, by their index.
	Evidence map[int][]Picture

	censor *censor
}

// Hide takes the app's secrets out of any other text that is shown with the gallery.
func (g Gallery) Hide(text string) string {
	if g.censor == nil {
		return text
	}
	return g.censor.text(text)
}

// An Exhibit is a view with one result, or with none.
type Exhibit struct {
	// Tool is empty for a view that none renders.
	Tool, View, Scenario string
	Data                 record.Source
	// Arguments is JSON, or empty if the call had none.
	Arguments    string
	Narrow, Wide []Picture
	// Inputs is what the model was given, once for each group of hosts that agree.
	Inputs []Input
}

// A Picture is a screen of a view.
type Picture struct {
	Caption string
	// PNG is nil for a picture that is left out, since it may show a secret.
	PNG []byte
}

// New picks what to show of an app. redact takes the server's credentials out of a text.
func New(known *facts.App, findings []diag.Diagnostic, album *Album, hosts []*profile.Host, redact func(string) string) Gallery {
	c := curator{album, hosts, newCensor(known, album, redact)}
	g := Gallery{Evidence: map[int][]Picture{}, censor: c.censor}
	for _, view := range known.Views {
		for _, sitting := range c.sittingsOf(view) {
			g.Exhibits = append(g.Exhibits, c.exhibit(view, sitting))
		}
	}
	for i, d := range findings {
		if pictures := c.evidence(d); pictures != nil {
			g.Evidence[i] = pictures
		}
	}
	return g
}

type curator struct {
	album  *Album
	hosts  []*profile.Host
	censor *censor
}

// sittingsOf returns a view's sittings. If it did not run, they have only its calls.
func (c curator) sittingsOf(view *facts.View) []Sitting {
	if sittings := c.album.sittings[view]; sittings != nil {
		return sittings
	}
	var sittings []Sitting
	for _, call := range view.Calls {
		sittings = append(sittings, Sitting{Call: call})
	}
	if sittings == nil {
		return []Sitting{{}}
	}
	return sittings
}

func (c curator) exhibit(view *facts.View, s Sitting) Exhibit {
	e := Exhibit{View: c.censor.text(view.Name()), Narrow: c.portraits(s.Narrow), Wide: c.portraits(s.Wide)}
	if s.Call == nil {
		if len(view.Tools) > 0 {
			e.Tool = view.Tools[0].Name
		}
		return e
	}
	e.Tool, e.Scenario, e.Data, e.Inputs = s.Call.Tool.Name, s.Call.Scenario, s.Call.Source, c.inputs(s)
	if arguments := c.censor.json(s.Call.Arguments); arguments != "{}" {
		e.Arguments = clip(arguments)
	}
	return e
}

// portraits returns the first picture of each run.
func (c curator) portraits(runs []*record.Run) (pictures []Picture) {
	for _, run := range runs {
		caption := run.Theme + " host"
		if run.Variation == record.FewerRows {
			caption += ", first rows only"
		}
		if i := slices.IndexFunc(run.Steps, func(s record.Step) bool { return s.Screenshot != "" }); i >= 0 {
			pictures = append(pictures, c.pictures(caption, run.Steps[i].Screenshot)...)
		}
	}
	return pictures
}

func (c curator) evidence(d diag.Diagnostic) []Picture {
	var pictures []Picture
	for i, file := range d.Comparison {
		pictures = append(pictures, c.pictures([]string{"before", "after", "difference"}[i], file)...)
	}
	return append(pictures, c.pictures("the view when this was found", d.Screenshot)...)
}

// pictures returns the picture of a file, or none if the album lacks it.
func (c curator) pictures(caption, file string) []Picture {
	file = filepath.ToSlash(file)
	png, ok := c.album.pictures[file]
	switch {
	case !ok:
		return nil
	case c.censor.withheld[file]:
		return []Picture{{Caption: caption}}
	}
	return []Picture{{caption, png}}
}
