package project

import (
	"bytes"
	"encoding/json"
	"os"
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
	item, err := p.document.spellScenario(scenario)
	if err != nil {
		return err
	}
	if p, err = p.reread(p.document.withEntry("scenarios", item)); err != nil {
		return err
	}
	return p.Save()
}

// reread returns the project that its file would hold with another text.
func (p *Project) reread(text string) (*Project, error) {
	doc, err := parseDocument(p.document.source.Name, text)
	if err == nil {
		p, err = projectIn(doc, p.File)
	}
	if err != nil { // its place is in a text that was never written
		fault := diag.From(err)[0]
		return nil, diag.Errorf("%s", fault.Message).WithHelp("%s", fault.Help)
	}
	return p, nil
}

// Text returns the content of the project's file, with any additions.
func (p *Project) Text() string { return p.document.source.Text }

// Save writes [Project.Text] over the project's file, as UTF-8. A byte order mark of that encoding stays.
func (p *Project) Save() error {
	const mark = "\uFEFF"
	text := p.Text()
	if old, _ := os.ReadFile(p.File); bytes.HasPrefix(old, []byte(mark)) { // any trouble is for the write to report
		text = mark + text
	}
	return atomicfile.Write(p.File, []byte(text))
}

// compact returns a value as JSON without any space.
func compact(value any) (hujson.Value, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse(bytes.TrimSpace(text.Bytes()))
}

// loosen spaces a value as a person would on one line.
func loosen(root *hujson.Value) {
	for value := range root.All() {
		if _, isObject := value.Value.(*hujson.Object); isObject {
			space(value, " ", " ", " ")
		} else {
			space(value, "", " ", "")
		}
	}
}

// spellScenario writes an item of "scenarios". A plain call takes one
// line. Otherwise each key has its own, and so has each step.
func (d *document) spellScenario(scenario Scenario) (string, error) {
	root, err := compact(scenario)
	if err != nil || len(scenario.Steps)+len(scenario.Stubs) == 0 {
		return root.String(), err
	}
	loosen(&root)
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

// withEntry returns the document's text with item added to the list under a top-level key, which it makes if need be.
func (d *document) withEntry(key, item string) string {
	if list := d.root.Find("/" + key); list != nil {
		return d.withItem(list, item, 2)
	}
	return d.withItem(&d.root, `"`+key+`": [`+d.line(2)+item+d.line(1)+"]", 1)
}

// withItem returns the document's text with item added to the end of an array
// or object, on a line of its own at the given depth.
func (d *document) withItem(container *hujson.Value, item string, depth int) string {
	head, item := d.upTo(container, item)
	// What was on the line of the opening bracket moves down too.
	if open := container.StartOffset + 1; container != &d.root && d.isOneLine(container) && len(head) > open {
		head = head[:open] + d.line(depth) + strings.TrimLeft(head[open:], " \t")
	}
	return head + d.line(depth) + item + d.line(depth-1) + d.source.Text[container.EndOffset-1:]
}

// withShortItem is as withItem, but a container that is on one line stays so.
func (d *document) withShortItem(container *hujson.Value, item string, depth int) string {
	if !d.isOneLine(container) {
		return d.withItem(container, item, depth)
	}
	head, item := d.upTo(container, item)
	if lastItem(container) != nil {
		head += " "
	}
	return head + item + d.source.Text[d.endOfContent(container):]
}

// upTo returns the text up to where a container's next item goes, and that item, with the commas that they need.
func (d *document) upTo(container *hujson.Value, item string) (head, next string) {
	text, end := d.source.Text, d.endOfContent(container)
	switch last := lastItem(container); {
	case last == nil:
		return text[:end], item
	case last.AfterExtra != nil: // the file's style is a trailing comma
		return text[:end], item + ","
	default: // the item goes after any comment that trails the last one, and its comma before
		return text[:last.EndOffset] + "," + text[last.EndOffset:end], item
	}
}

func (d *document) endOfContent(container *hujson.Value) int {
	return len(strings.TrimRight(d.source.Text[:container.EndOffset-1], " \t\r\n"))
}

func (d *document) isOneLine(value *hujson.Value) bool {
	return !strings.Contains(d.source.Text[value.StartOffset:value.EndOffset], "\n")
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
