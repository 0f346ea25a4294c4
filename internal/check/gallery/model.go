package gallery

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/mcp/protocol"
)

// maxText bounds each text of an exhibit, in characters.
const maxText = 6000

// An Input is what some hosts have given their model once a view has loaded.
type Input struct {
	Hosts []string
	Parts []Part
	// Withheld names what was sent and is not given.
	Withheld []string
	// Assumed is set if it is not known what these hosts give.
	Assumed bool
}

// A Part is one piece of an input, such as a result's content.
type Part struct{ Name, Text string }

func (c curator) inputs(s Sitting) (inputs []Input) {
	for _, host := range c.hosts {
		input := c.inputIn(host, s)
		i := slices.IndexFunc(inputs, func(other Input) bool {
			other.Hosts = nil
			return reflect.DeepEqual(other, input)
		})
		if i < 0 {
			i, inputs = len(inputs), append(inputs, input)
		}
		inputs[i].Hosts = append(inputs[i].Hosts, host.Name)
	}
	return inputs
}

func (c curator) inputIn(host *profile.Host, s Sitting) (input Input) {
	add := func(channel profile.Channel, name string, sent json.RawMessage) {
		given := profile.ModelInput(channel, sent, host)
		if len(given.Content) > 0 {
			input.Parts = append(input.Parts, Part{name + " content", clip(c.censor.text(words(given.Content)))})
		}
		if given.StructuredContent != nil {
			input.Parts = append(input.Parts, Part{name + " structuredContent", clip(c.censor.json(given.StructuredContent))})
		}
		for _, part := range given.Withheld {
			input.Withheld = append(input.Withheld, name+" "+part)
		}
		input.Assumed = input.Assumed || given.Assumed
	}
	add(profile.ToolResult, "the result's", s.Call.Result.Raw)
	if len(s.Narrow) == 0 {
		return input
	}
	load := s.Narrow[0].Steps[0]
	if load.Context != nil {
		add(profile.ModelContext, "the context update's", load.Context)
	}
	for _, message := range load.Messages {
		add(profile.ChatMessage, "a message's", message)
	}
	return input
}

// words returns the text of some content, and names each block that has none.
func words(content []protocol.Object) string {
	texts := make([]string, len(content))
	for i, block := range content {
		switch resource := block.Object("resource"); {
		case block.Text("type") == "text":
			texts[i] = block.Text("text")
		case resource.Text("text") != "":
			texts[i] = resource.Text("text")
		default:
			about := []string{block.Text("type"), block.Text("mimeType"), block.Text("uri"), resource.Text("uri")}
			texts[i] = "[" + strings.Join(strings.Fields(strings.Join(about, " ")), " ") + "]"
		}
	}
	return strings.Join(texts, "\n\n")
}

// clip cuts a long text short. It comes after the censor, which knows only a whole credential.
func clip(text string) string {
	if more := utf8.RuneCountInString(text) - maxText; more > 0 {
		return fmt.Sprintf("%.*s\n… and %d more characters", maxText, text, more)
	}
	return text
}
