package profile

import (
	"encoding/json"
	"slices"
	"strings"

	"mcpapp/internal/mcp/protocol"
)

// ModelParts says which of content and structuredContent a model is given. It is never given _meta.
type ModelParts string

// What a model may be given.
const (
	UnknownParts    ModelParts = "unknown" // taken to be content, as the specification advises
	ContentOnly     ModelParts = "content"
	BothParts       ModelParts = "both"
	StructuredFirst ModelParts = "structured" // structuredContent if there is any, or else content
)

// A Channel is a way by which an app reaches the model.
type Channel string

// The channels.
const (
	ToolResult   Channel = "result"
	ModelContext Channel = "context" // the params of ui/update-model-context
	ChatMessage  Channel = "message" // the params of ui/message
)

// An Input is what a model is given of one result, context update or message.
type Input struct {
	Content           []protocol.Object `json:"content,omitempty"`
	StructuredContent json.RawMessage   `json:"structuredContent,omitempty"`
	// Withheld names the parts that were sent and are not given.
	Withheld []string `json:"withheld,omitempty"`
	// Assumed is set if it is not known what one of the hosts gives.
	Assumed bool `json:"assumed,omitempty"`
}

// ModelInput returns what reaches the model, in at least one of the hosts, of an
// object that was sent by a channel.
func ModelInput(channel Channel, sent json.RawMessage, hosts ...*Host) Input {
	object := protocol.As[protocol.Object](sent)
	content, structured := protocol.As[[]protocol.Object](object["content"]), object.Value("structuredContent")
	var input Input
	for _, host := range hosts {
		parts, offered := host.PartsOf(channel)
		if !offered {
			continue
		}
		if parts != StructuredFirst || structured == nil {
			if taken := host.blocksOf(channel, content); len(taken) >= len(input.Content) {
				input.Content = taken
			}
		}
		if parts == StructuredFirst || parts == BothParts {
			input.StructuredContent = structured
		}
		input.Assumed = input.Assumed || parts == UnknownParts
	}
	if len(input.Content) < len(content) {
		input.Withheld = append(input.Withheld, "content")
	}
	if input.StructuredContent == nil && structured != nil {
		input.Withheld = append(input.Withheld, "structuredContent")
	}
	if hasOwnKey(object.Object("_meta")) {
		input.Withheld = append(input.Withheld, "_meta")
	}
	return input
}

// blocksOf returns those of some blocks that the host passes on.
func (p *Host) blocksOf(channel Channel, blocks []protocol.Object) []protocol.Object {
	types := map[Channel][]string{ChatMessage: p.MessageTypes, ModelContext: p.ContextTypes}[channel]
	if types == nil {
		return blocks
	}
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(block protocol.Object) bool { return !slices.Contains(types, block.Text("type")) })
	if channel == ChatMessage && p.KeepsFirstText {
		return blocks[:min(len(blocks), 1)]
	}
	return blocks
}

// PartsOf says what the host's model is given of what comes by a channel, and whether the host offers that.
func (p *Host) PartsOf(channel Channel) (parts ModelParts, offered bool) {
	switch channel {
	case ToolResult:
		return p.ResultParts, true
	case ModelContext:
		return p.ContextParts, p.Offers(UpdateContext)
	case ChatMessage:
		return ContentOnly, p.Offers(SendMessage)
	}
	return UnknownParts, false
}

// hasOwnKey reports whether a _meta holds more than what the protocol adds to every result.
func hasOwnKey(meta protocol.Object) bool {
	for key := range meta {
		if !strings.HasPrefix(key, "io.modelcontextprotocol/") {
			return true
		}
	}
	return false
}
