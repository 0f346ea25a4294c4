package project

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"mcpapp/internal/diag"
	"mcpapp/internal/sys/atomicfile"
)

// AddScenario appends a scenario to a project file, unless the file would then
// not load. The rest of it keeps its comments, layout and line endings.
func AddScenario(file string, scenario Scenario) error {
	p, err := Load(file)
	if err != nil {
		return err
	}
	doc := p.document
	text, err := doc.spell(scenario)
	if err != nil {
		return err
	}
	if list := doc.root.Find("/scenarios"); list != nil {
		text = doc.withItem(list, text, 2)
	} else {
		text = doc.withItem(&doc.root, `"scenarios": [`+doc.line(2)+text+doc.line(1)+"]", 1)
	}
	if doc, err = parseDocument(doc.source.Name, text); err == nil {
		_, err = projectIn(doc, p.File)
	}
	if err != nil { // its place is in a text that was never written
		fault := diag.From(err)[0]
		return diag.Errorf("%s", fault.Message).WithHelp("%s", fault.Help)
	}
	return atomicfile.Write(file, []byte(text))
}

// spell writes a scenario as an item of "scenarios". A plain call takes one
// line. Otherwise each key has its own, and so has each step.
func (d *document) spell(scenario Scenario) (string, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(scenario); err != nil {
		return "", err
	}
	root, err := hujson.Parse(bytes.TrimSpace(text.Bytes()))
	if err != nil || len(scenario.Steps)+len(scenario.Stubs) == 0 {
		return root.String(), err
	}
	for value := range root.All() {
		if _, isObject := value.Value.(*hujson.Object); isObject {
			space(value, " ", " ", " ")
		} else {
			space(value, "", " ", "")
		}
	}
	d.unfold(&root, 2)
	for _, member := range root.Value.(*hujson.Object).Members {
		if key := member.Name.Value.(hujson.Literal).String(); key == "steps" {
			d.unfold(&member.Value, 3)
		} else {
			d.wrap(&member.Value, 3)
		}
	}
	return root.String(), nil
}

// longValue is the most bytes of an array or object that stay on one line. With a key and an indent, it is about 120.
const longValue = 96

// wrap unfolds a value that is too long for a line, and so on within it.
func (d *document) wrap(value *hujson.Value, depth int) {
	if len(value.Pack()) <= longValue {
		return
	}
	d.unfold(value, depth)
	switch v := value.Value.(type) {
	case *hujson.Array:
		for i := range v.Elements {
			d.wrap(&v.Elements[i], depth+1)
		}
	case *hujson.Object:
		for i := range v.Members {
			d.wrap(&v.Members[i].Value, depth+1)
		}
	}
}

// unfold gives each item of an array or object a line.
func (d *document) unfold(container *hujson.Value, depth int) {
	space(container, d.line(depth+1), d.line(depth+1), d.line(depth))
}

// space sets what comes before the first item of an array or object, between two items, and after the last.
func space(container *hujson.Value, before, between, after string) {
	switch v := container.Value.(type) {
	case *hujson.Array:
		for i := range v.Elements {
			v.Elements[i].BeforeExtra, v.AfterExtra, before = hujson.Extra(before), hujson.Extra(after), between
		}
	case *hujson.Object:
		for i := range v.Members {
			v.Members[i].Name.BeforeExtra, v.AfterExtra, before = hujson.Extra(before), hujson.Extra(after), between
			v.Members[i].Value.BeforeExtra = hujson.Extra(" ")
		}
	}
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
	return head + d.line(depth) + item + d.line(depth-1) + text[closing:]
}

// line returns the start of a new line at the given depth.
func (d *document) line(depth int) string { return d.newline() + strings.Repeat(d.indent(), depth) }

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
