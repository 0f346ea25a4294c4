package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mcpapp/internal/check/directory"
	"mcpapp/internal/check/gallery"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/sys/term"
	"mcpapp/internal/version"
)

var (
	//go:embed page.html.tmpl
	pageSource string
	//go:embed page.css
	pageStyle string
)

// A page is what the template is given.
type page struct {
	Version, Project, Verdict, Outcome, Caveat string
	// Tone is "good", or the gravest severity.
	Tone  string
	Hosts []string
	// Policy lets the page have its own style sheet and pictures, and nothing else.
	Policy string
	Style  template.CSS

	Findings []pageFinding
	Exhibits []pageExhibit
	Gaps     []pageGap
	Manual   []directory.Condition
	// Images has each picture once, however many figures show it.
	Images []*pageImage
}

type pageFinding struct {
	diag.Diagnostic
	Headline, Details, Advice, Example string
	Actions, Why                       []string
	Figures                            []figure
}

type pageExhibit struct {
	gallery.Exhibit
	Name, Way    string
	Narrow, Wide []figure
}

type pageGap struct {
	Sentence, Help string
	Checks         []string
}

// A figure has no Image if its picture is withheld.
type figure struct {
	Caption string
	Image   *pageImage
}

type pageImage struct {
	ID, Width, Height int
	URL               template.URL
}

// writeHTML writes one page that loads nothing and has no script.
func writeHTML(w io.Writer, r *Report, options Options) error {
	style := strings.ReplaceAll(pageStyle, "\r\n", "\n") // as a browser reads it, to compare its hash
	hash := sha256.Sum256([]byte(style))
	outcome, worst := r.outcome(options.Strict)
	p := &page{
		Version: version.String(), Project: projectName(r.Project), Hosts: r.Hosts,
		Verdict: "Passed", Outcome: outcome, Tone: cmp.Or(string(worst), "good"),
		Policy: fmt.Sprintf("default-src 'none'; img-src data:; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'", base64.StdEncoding.EncodeToString(hash[:])),
		Style:  template.CSS(style),
	}
	if !r.Passed(options.Strict) {
		p.Verdict = "Failed"
	} else if worst == diag.Warning {
		p.Verdict = "Passed with warnings"
	}
	if !slices.Equal(r.Hosts, []string{profile.Default().Name}) {
		p.Caveat = profile.Caveat
	}
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Note} {
		for i, d := range r.Findings {
			if d.Severity == severity {
				p.addFinding(d, r.Gallery.Evidence[i])
			}
		}
	}
	for _, e := range r.Gallery.Exhibits {
		p.addExhibit(e)
	}
	p.Manual = r.Manual
	for _, g := range r.gaps() {
		p.Gaps = append(p.Gaps, pageGap{g.sentence(), g.nextStep(), g.checks})
	}
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"safe":  func(text string) string { return safeLines(r.Gallery.Hide(text)) },
		"list":  func(words []string) string { return strings.Join(words, ", ") },
		"prose": prose,
	}).Parse(pageSource)).Execute(w, p)
}

// projectName returns the name of a project file's folder, or "" if there is no such file.
func projectName(file string) string {
	absolute, err := filepath.Abs(filepath.FromSlash(file))
	if file == "" || err != nil {
		return ""
	}
	return filepath.Base(filepath.Dir(absolute))
}

func (p *page) addFinding(d diag.Diagnostic, pictures []gallery.Picture) {
	f := pageFinding{Diagnostic: served(d), Actions: actionsOf(d), Figures: p.figures(pictures)}
	f.Headline, f.Details, _ = strings.Cut(d.Message, "\n")
	f.Advice, f.Example, _ = strings.Cut(d.Help, "\n")
	if rule, err := rules.Lookup(d.Rule); err == nil {
		f.Why = strings.Split(rule.Why, "\n\n")
	}
	p.Findings = append(p.Findings, f)
}

// actionsOf says each of a finding's steps in words.
func actionsOf(d diag.Diagnostic) (words []string) {
	var steps []action.Step
	if json.Unmarshal(d.Steps, &steps) != nil {
		return nil
	}
	for _, step := range steps {
		words = append(words, step.String())
	}
	return words
}

func (p *page) addExhibit(e gallery.Exhibit) {
	exhibit := pageExhibit{Exhibit: e, Name: cmp.Or(e.Tool, e.View), Narrow: p.figures(e.Narrow), Wide: p.figures(e.Wide)}
	for _, w := range ways {
		if w.data == cmp.Or(e.Data, withoutResult) {
			exhibit.Way = w.words
		}
	}
	p.Exhibits = append(p.Exhibits, exhibit)
}

func (p *page) figures(pictures []gallery.Picture) (figures []figure) {
	for _, picture := range pictures {
		figures = append(figures, figure{picture.Caption, p.imageOf(picture.PNG)})
	}
	return figures
}

// imageOf returns nil for what is no PNG.
func (p *page) imageOf(encoded []byte) *pageImage {
	size, err := png.DecodeConfig(bytes.NewReader(encoded))
	if err != nil {
		return nil
	}
	url := template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded))
	if i := slices.IndexFunc(p.Images, func(other *pageImage) bool { return other.URL == url }); i >= 0 {
		return p.Images[i]
	}
	p.Images = append(p.Images, &pageImage{len(p.Images) + 1, size.Width, size.Height, url})
	return p.Images[len(p.Images)-1]
}

// safeLines spells out the characters that would hide or reorder text, and keeps its lines.
func safeLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = term.Safe(line)
	}
	return strings.Join(lines, "\n")
}

// A phrase is a run of prose.
type phrase struct {
	Text   string
	IsCode bool
}

// prose splits a text at its backticks, if they come in pairs.
func prose(text string) (phrases []phrase) {
	if strings.Count(text, "`")%2 == 1 {
		return []phrase{{Text: text}}
	}
	for i, part := range strings.Split(text, "`") {
		phrases = append(phrases, phrase{part, i%2 == 1})
	}
	return phrases
}
