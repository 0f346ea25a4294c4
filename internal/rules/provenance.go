package rules

// This file sorts the data of a run by the way that it came.

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"mcpapp/internal/facts"
	"mcpapp/internal/protocol"
	"mcpapp/internal/values"
)

// A source is data that came to a view by one way.
type source struct {
	name string
	*values.Data
}

func decoded(raw json.RawMessage) any { return protocol.As[any](raw) }

// saidIn returns what a tool result, a model context or a message holds for a model.
func saidIn(raw json.RawMessage) any {
	o := protocol.As[protocol.Object](raw)
	return map[string]any{"content": textsOf(o), "structuredContent": decoded(o["structuredContent"])}
}

// textsOf returns the text in the content of a result, and the words on its links.
func textsOf(o protocol.Object) any {
	texts := map[string]any{}
	for i, block := range protocol.As[[]protocol.Object](o["content"]) {
		texts[fmt.Sprint(i)] = protocol.TextOf([]protocol.Object{block}) +
			block.Text("name") + "\n" + block.Text("title") + "\n" + block.Text("description")
	}
	return texts
}

// toldBy returns what the view has itself told the model, by the time that it has finished with a step.
func toldBy(m moment) []any {
	var told []any
	sequel := m.sequel()
	for i, step := range m.run.Steps[:m.index+len(sequel)] {
		if i >= m.index {
			told = append(told, saidIn(step.Context))
		}
		for _, message := range step.Messages {
			told = append(told, saidIn(message))
		}
	}
	return told
}

// wordingFile matches the address of a view's translations.
var wordingFile = regexp.MustCompile(`(?i)/(locales?|i18n|l10n|lang|translations)[/.]`)

// A ledger reads each piece of a view's data once, however many runs and steps have it.
type ledger struct {
	*values.Page
	read map[string]*values.Data
}

func newLedger(view *facts.View) *ledger {
	return &ledger{values.NewPage(view.HTML), map[string]*values.Data{}}
}

func (l *ledger) data(part string, raw json.RawMessage, extract func(json.RawMessage) any) *values.Data {
	key := part + string(raw)
	if l.read[key] == nil {
		l.read[key] = values.Read(extract(raw))
	}
	return l.read[key]
}

// public returns the data in a run's result that is for the model too.
func (l *ledger) public(run *facts.Run) source {
	return source{"the result", l.data("public", run.Result, saidIn)}
}

// private returns the data that had come to a view alone by the end of a step.
func (l *ledger) private(m moment) []source {
	meta := func(raw json.RawMessage) any { return decoded(protocol.As[protocol.Object](raw)["_meta"]) }
	sources := []source{{"the result's _meta", l.data("meta", m.run.Result, meta)}}
	for _, step := range m.run.Steps[:m.index+1] {
		for _, e := range step.Exchanges {
			switch {
			case e.Answer == nil:
			case e.Method == "tools/call":
				whole := func(raw json.RawMessage) any { return map[string]any{"said": saidIn(raw), "meta": meta(raw)} }
				sources = append(sources, source{"its own call of " + quote(e.Name), l.data("call", e.Answer, whole)})
			case e.Method == "resources/read" && !wordingFile.MatchString(e.Name):
				sources = append(sources, source{"its own read of " + shorten(e.Name), l.data("read", e.Answer, resourceTexts)})
			case !wordingFile.MatchString(e.Name):
				sources = append(sources, source{"a response from " + hostName(e.Name), l.data("network", e.Answer, decoded)})
			}
		}
	}
	return sources
}

func resourceTexts(raw json.RawMessage) any {
	texts := map[string]any{}
	for i, item := range protocol.As[[]json.RawMessage](protocol.As[protocol.Object](raw)["contents"]) {
		if resource, err := protocol.ParseResource(item); err == nil && (resource.MIMEType == "" || isText.MatchString(resource.MIMEType)) {
			texts[fmt.Sprint(i)] = resource.Body
		}
	}
	return texts
}

var isText = regexp.MustCompile(`^text/|json|yaml|xml`)

func hostName(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return shorten(address)
}

// shown returns the values on some lines that came with the result or after it.
func (l *ledger) shown(m moment, lines []string) []values.Value {
	screen := l.Screen(lines)
	var shown []values.Value
	for _, s := range append(l.private(m), l.public(m.run)) {
		shown = append(shown, screen.Shows(s.Data)...)
	}
	return shown
}

// textsOfValues returns the text of each value, once.
func textsOfValues(shown []values.Value) []string {
	var texts []string
	seen := map[string]bool{}
	for _, v := range shown {
		if !seen[v.Text] {
			seen[v.Text] = true
			texts = append(texts, v.Text)
		}
	}
	return texts
}

// untold returns the values that none of the data tells.
func untold(shown []values.Value, known ...*values.Data) []values.Value {
	return slices.DeleteFunc(shown, func(v values.Value) bool {
		return slices.ContainsFunc(known, func(d *values.Data) bool { return d.Tells(v) })
	})
}
