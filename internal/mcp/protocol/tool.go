package protocol

import (
	"cmp"
	"encoding/json"
	"slices"
)

// A Tool is one entry of tools/list. It marshals to the JSON it was read from.
type Tool struct {
	Name, Title, Description  string
	InputSchema, OutputSchema json.RawMessage
	Annotations               Object
	Meta                      Object
	Raw                       json.RawMessage
}

// StandIn returns a tool that no server has. It takes any arguments.
func StandIn(name string) Tool {
	declared, _ := json.Marshal(map[string]any{"name": name, "inputSchema": map[string]string{"type": "object"}}) // strings always marshal
	return ParseTool(declared)
}

// ParseTool reads a tool.
func ParseTool(raw json.RawMessage) Tool {
	o := As[Object](raw)
	annotations := o.Object("annotations")
	return Tool{
		Name:         o.Text("name"),
		Title:        cmp.Or(o.Text("title"), annotations.Text("title")),
		Description:  o.Text("description"),
		InputSchema:  o.Value("inputSchema"),
		OutputSchema: o.Value("outputSchema"),
		Annotations:  annotations,
		Meta:         o.Object("_meta"),
		Raw:          raw,
	}
}

// MarshalJSON returns t.Raw.
func (t Tool) MarshalJSON() ([]byte, error) { return t.Raw.MarshalJSON() }

// Writes reports whether a call may change something, as any may unless its tool has readOnlyHint.
func (t Tool) Writes() bool { return !As[bool](t.Annotations["readOnlyHint"]) }

// Destroys reports whether the tool states that a call may do what cannot be undone.
func (t Tool) Destroys() bool { return t.Writes() && As[bool](t.Annotations["destructiveHint"]) }

// ResourceURI returns the URI of the tool's view, or "" if it has none.
// The standard key wins over the older ones.
func (t Tool) ResourceURI() string {
	return cmp.Or(t.Meta.Object("ui").Text("resourceUri"), t.Meta.Text(FlatResourceURIKey), t.Meta.Text(OutputTemplateKey))
}

// An Audience is a party that may call a tool.
type Audience string

// The values of _meta.ui.visibility.
const (
	Model Audience = "model"
	App   Audience = "app"
)

// VisibleTo reports whether a host lets the audience call the tool.
func (t Tool) VisibleTo(audience Audience) bool {
	if t.HiddenByOpenAIKey() {
		return audience == App
	}
	return t.visibility() == nil || slices.Contains(t.visibility(), audience)
}

func (t Tool) visibility() []Audience { return As[[]Audience](t.Meta.Object("ui")["visibility"]) }
