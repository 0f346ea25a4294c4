package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tailscale/hujson"

	"mcpapp/internal/sys/atomicfile"
)

// AddScenario appends a scenario to a project file. The rest of the file keeps
// its comments, layout and line endings.
func AddScenario(file string, scenario Scenario) error {
	p, err := Load(file)
	if err != nil {
		return err
	}
	p.Scenarios = append(p.Scenarios, scenario)
	if err := p.checkScenarios(); err != nil {
		return err
	}
	doc := p.document
	if scenario.Arguments != nil && !isObject(scenario.Arguments) || scenario.Result != nil && !isObject(scenario.Result) {
		return errors.New("a scenario's arguments and result must be JSON objects")
	}
	var item bytes.Buffer
	encoder := json.NewEncoder(&item)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(scenario); err != nil {
		return err
	}
	text := strings.TrimSpace(item.String())
	if list := doc.root.Find("/scenarios"); list != nil {
		text = doc.withItem(list, text, 2)
	} else {
		indent := doc.indent()
		text = doc.withItem(&doc.root, `"scenarios": [`+doc.newline()+indent+indent+text+doc.newline()+indent+"]", 1)
	}
	return atomicfile.Write(file, []byte(text))
}

// withItem returns the document's text with item added to the end of an array
// or object, on a line of its own at the given depth.
func (d *document) withItem(container *hujson.Value, item string, depth int) string {
	text := d.source.Text
	closing := container.EndOffset - 1
	// The item goes after any comment that trails the last one, and its comma before.
	end := len(strings.TrimRight(text[:closing], " \t\r\n"))
	head := text[:end]
	if last := lastItem(container); last != nil && last.AfterExtra == nil {
		head = text[:last.EndOffset] + "," + text[last.EndOffset:end]
	} else if last != nil {
		item += "," // the file's style is a trailing comma
	}
	line := func(depth int) string { return d.newline() + strings.Repeat(d.indent(), depth) }
	return head + line(depth) + item + line(depth-1) + text[closing:]
}

// lastItem returns the last value in an array or object, or nil if it is empty.
// The parser gives that value a non-nil AfterExtra just if a comma follows it.
func lastItem(container *hujson.Value) *hujson.Value {
	switch v := container.Value.(type) {
	case *hujson.Array:
		if len(v.Elements) > 0 {
			return &v.Elements[len(v.Elements)-1]
		}
	case *hujson.Object:
		if len(v.Members) > 0 {
			return &v.Members[len(v.Members)-1].Value
		}
	}
	return nil
}

func (d *document) newline() string {
	if strings.Contains(d.source.Text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indent returns one level of the file's indentation.
func (d *document) indent() string {
	for line := range strings.Lines(d.source.Text) {
		if rest := strings.TrimLeft(line, " \t"); rest != line && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}

func isObject(raw json.RawMessage) bool { return bytes.HasPrefix(bytes.TrimSpace(raw), []byte("{")) }
