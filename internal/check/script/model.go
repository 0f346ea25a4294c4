package script

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
	"mcpapp/internal/mcp/protocol"
)

// A Told is one thing that an app has sent for the model, with what a host gives the model of it.
type Told struct {
	Channel profile.Channel
	sent    json.RawMessage
	Text    string
}

// ToldBy returns what was sent in some first steps of a run: the result, each message, and the latest context.
func ToldBy(run *record.Run, steps int, host *profile.Host) (told []Told) {
	add := func(channel profile.Channel, sent json.RawMessage) {
		if sent != nil {
			input := profile.ModelInput(channel, sent, host)
			told = append(told, Told{channel, sent, textOf(input.Content, input.StructuredContent)})
		}
	}
	add(profile.ToolResult, run.Result)
	var context json.RawMessage
	for _, step := range run.Steps[:steps] {
		for _, message := range step.Messages {
			add(profile.ChatMessage, message)
		}
		context = step.Context
	}
	add(profile.ModelContext, context)
	return told
}

func textOf(content []protocol.Object, structured json.RawMessage) string {
	text := protocol.TextOf(content)
	if structured != nil {
		text += "\n" + compact(protocol.As[any](structured))
	}
	return strings.TrimSpace(text)
}

// has reports whether some text has another, also as JSON would spell it in a string.
func has(text, wanted string) bool {
	wanted = oneLine(wanted)
	escaped := compact(wanted)
	return strings.Contains(oneLine(text), wanted) || strings.Contains(oneLine(text), escaped[1:len(escaped)-1])
}

var channelNames = map[profile.Channel]string{profile.ToolResult: "result", profile.ModelContext: "context update", profile.ChatMessage: "message"}

func (j *Judge) modelLacks(wanted string, run *record.Run) *record.Failure {
	told := ToldBy(run, len(run.Steps), j.host)
	var lines []string
	for _, t := range told {
		if has(t.Text, wanted) {
			return nil
		}
		lines = append(lines, strings.FieldsFunc(t.Text, func(r rune) bool { return r == '\n' })...)
	}
	for _, t := range slices.Backward(told) {
		if failure := j.withheld(t, wanted); failure != nil {
			return failure
		}
	}
	if slices.ContainsFunc(run.Steps, func(s record.Step) bool { return has(string(s.Context), wanted) }) {
		return &record.Failure{Reason: "an earlier context update had it, and the latest has replaced that", Help: "send the whole state in each ui/update-model-context"}
	}
	failure := &record.Failure{Reason: "it is not in the result, the latest context update or a message", Help: "the model has been given no text"}
	if len(lines) > 0 {
		failure.Help = "the nearest that the model has is " + quoted(nearest(wanted, lines)[:1])
	}
	return failure
}

// withheld says why some text that was sent does not reach the model, if it was sent.
func (j *Judge) withheld(t Told, wanted string) *record.Failure {
	sent := protocol.As[protocol.Object](t.sent)
	for _, part := range []string{"content", "structuredContent", "_meta"} {
		if sent[part] == nil || !has(compact(protocol.As[any](sent[part])), wanted) {
			continue
		}
		failure := &record.Failure{
			Reason: fmt.Sprintf("it is only in the %s's %s, which %s does not give its model", channelNames[t.Channel], part, j.host.Name),
			Help:   "put it in both content and structuredContent",
		}
		if _, offered := j.host.PartsOf(t.Channel); !offered {
			failure.Reason = fmt.Sprintf("it is only in a %s, which %s refuses", channelNames[t.Channel], j.host.Name)
			failure.Help = "that model has only the result and messages: put it there, or lint this scenario without that host"
		}
		return failure
	}
	return nil
}
