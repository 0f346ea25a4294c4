package rules

// This file sorts the data of a run by the way that it came.

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/values"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// A source is data that came to a view by one way.
type source struct {
	name string
	*values.Data
}

const resultSource = "the result itself"

func decoded(raw json.RawMessage) any { return protocol.As[any](raw) }

// toAnyModel returns what the model of at least one host is given of something.
func toAnyModel(channel profile.Channel, sent json.RawMessage) any {
	return givenBy(profile.All(), channel, sent)
}

func givenBy(hosts []*profile.Host, channel profile.Channel, sent json.RawMessage) any {
	input := profile.ModelInput(channel, sent, hosts...)
	return partsOf(input.Content, input.StructuredContent)
}

// partsOf returns structured content, the text of content blocks and the words on their links, as one value.
func partsOf(content []protocol.Object, structured json.RawMessage) any {
	texts := map[string]any{}
	for i, block := range content {
		texts[fmt.Sprint(i)] = protocol.TextOf([]protocol.Object{block}) +
			block.Text("name") + "\n" + block.Text("title") + "\n" + block.Text("description")
	}
	return map[string]any{"content": texts, "structuredContent": decoded(structured)}
}

// wholeResult returns all that a view can read in a tool result.
func wholeResult(raw json.RawMessage) any {
	result, _ := protocol.ParseResult(raw) // it returns what it could read
	return map[string]any{"said": partsOf(result.Content, result.StructuredContent), "meta": metaOf(raw)}
}

func metaOf(result json.RawMessage) any {
	return decoded(protocol.As[protocol.Object](result)["_meta"])
}

// sentToModel returns what the view has itself told the models of some hosts, by the time that it has finished with a step.
func sentToModel(m runStep, hosts []*profile.Host) []any {
	// Where a host takes no context, the view has done what it can.
	takers := hosts
	if !slices.ContainsFunc(hosts, func(host *profile.Host) bool { return host.Offers(profile.UpdateContext) }) {
		takers = profile.All()
	}
	var told []any
	for i, step := range m.run.Steps[:m.index+len(m.stepsUntilNextAction())] {
		if i >= m.index {
			told = append(told, givenBy(takers, profile.ModelContext, step.Context))
		}
		for _, message := range step.Messages {
			told = append(told, toAnyModel(profile.ChatMessage, message))
		}
	}
	return told
}

// wordingFile matches the address of a view's translations.
var wordingFile = regexp.MustCompile(`(?i)/(locales?|i18n|l10n|lang|translations)[/.]`)

// A dataIndex reads each piece of a view's data once, however many runs and steps have it.
type dataIndex struct {
	*values.Page
	read map[dataKey]*values.Data
}

// A dataKey names a part of some JSON.
type dataKey struct {
	part string
	json string
}

func newDataIndex(view *facts.View) *dataIndex {
	return &dataIndex{values.NewPage(view.HTML + prefabWording(view)), map[dataKey]*values.Data{}}
}

func (l *dataIndex) data(part string, raw json.RawMessage, extract func(json.RawMessage) any) *values.Data {
	data := l.read[dataKey{part, string(raw)}] // a lookup copies nothing
	if data == nil {
		data = values.Read(extract(raw))
		l.read[dataKey{part, string(raw)}] = data
	}
	return data
}

// public returns the data in a run's result that is for the model too.
func (l *dataIndex) public(run *record.Run) source {
	given := func(raw json.RawMessage) any { return toAnyModel(profile.ToolResult, raw) }
	return source{resultSource, l.data("public", run.Result, given)}
}

// private returns the data that had come to a view alone by the end of a step.
func (l *dataIndex) private(m runStep) []source {
	sources := []source{{"the result's _meta", l.data("meta", m.run.Result, metaOf)}}
	for _, step := range m.run.Steps[:m.index+1] {
		for _, e := range step.Exchanges {
			switch {
			case e.Answer == nil, step.AnsweredBy[e.Name] == record.BySample:
			case e.Method == "tools/call":
				sources = append(sources, source{"its own call of " + quote(e.Name), l.data("call", e.Answer, wholeResult)})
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
func (l *dataIndex) shown(m runStep, lines []string) []values.Value {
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
