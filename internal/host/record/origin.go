package record

import (
	"fmt"
	"strings"
)

// An Origin says why a run was made. The zero value stands for what a person did with a real result.
type Origin struct {
	Data     Source
	Scenario string
	// Variation is the way in which the data or the host was varied. It is empty for a plain run.
	Variation Variation
	// Vouched is set if an outputSchema says that the server may send the varied data.
	Vouched bool
	// Unlikely is set if the server seems unable to send it, so that the run is good only for comparing.
	Unlikely bool
	// Representative is set for a run whose actions and variation are not repeated in the other hosts.
	Representative bool
}

// MadeUp reports whether the view was given something that neither the server nor its author gave it.
func (o Origin) MadeUp() bool { return o.Data == FromSample || o.Variation != "" }

// A Source is where a tool result came from.
type Source string

// The sources.
const (
	FromServer   Source = "server"
	FromScenario Source = "scenario" // which spells the result out
	FromSample   Source = "sample"   // generated from the tool's outputSchema
)

// A Variation is a way to vary a plain run: a kind, and for some kinds a colon and
// a subject, which is a field's path or a tool's name. "empty:orders" is one.
type Variation string

// The kinds of variation of the data.
const (
	Empty     Variation = "empty"   // a list has no items; with no subject, every list
	Missing   Variation = "missing" // an optional field is left out
	Null      Variation = "null"
	Twins     Variation = "twins" // two rows of a list have the same text
	LongText  Variation = "long-text"
	Markup    Variation = "markup"
	FewerRows Variation = "fewer-rows" // the start of a large result, which stands in for it in the dark theme
)

// The kinds of variation of the host.
const (
	ErrorResult  Variation = "error"
	Cancelled    Variation = "cancelled"
	PartialInput Variation = "partial-input"
	SlowAnswers  Variation = "slow-answers"
	// LateResult loads a view before window.openai has the input or the result.
	LateResult Variation = "late-result"
	// Reopened gives the view the first result again, and the state that it saved.
	Reopened Variation = "reopened"
	// These concern the calls that the last action causes, or the load if there is no action.
	FailedCall  Variation = "failed-call"
	RefusedCall Variation = "refused-call" // by the host, as when the user withholds consent
	EmptyAnswer Variation = "empty-answer"
	// SentTwice holds back the answer to a write, and uses the control that caused it again.
	SentTwice Variation = "sent-twice"
	// These hold back the answers to two actions, and then give them.
	InOrder   Variation = "in-order"
	Reordered Variation = "reordered"
)

// ForReview is the kind of the runs that only a directory's conditions judge.
const (
	ForReview   Variation = "review"
	ReviewWide            = ForReview + ":wide" // at the host's usual width
	ReviewDark            = ForReview + ":dark"
	ReviewTouch           = ForReview + ":touch" // on the narrowest phone
)

// Dark names a finding's circumstances, and is no run's variation.
const Dark Variation = "dark"

// Kinds lists those that a finding can name.
var Kinds = []Variation{
	Empty, Missing, Null, Twins, LongText, Markup, ErrorResult, Cancelled, PartialInput, LateResult, SlowAnswers,
	FailedCall, RefusedCall, EmptyAnswer, SentTwice, Reordered, Dark, Reopened,
}

// The handler that [Markup] puts in a text has this name, and a value that starts so. The probe looks for the same.
const (
	MarkupAttribute = "onauxclick"
	MarkupPrefix    = "mcpapp_"
)

// Of returns the variation of this kind for a subject.
func (v Variation) Of(subject string) Variation {
	if subject == "" {
		return v
	}
	return v + ":" + Variation(subject)
}

// Kind returns the variation without its subject.
func (v Variation) Kind() Variation {
	kind, _, _ := strings.Cut(string(v), ":")
	return Variation(kind)
}

// Subject returns the field or tool that is varied, or "".
func (v Variation) Subject() string {
	_, subject, _ := strings.Cut(string(v), ":")
	return subject
}

var phrases = map[Variation]string{
	Empty:        "when %s is empty",
	Missing:      "when %s is left out",
	Null:         "when %s is null",
	Twins:        "when two rows of %s have the same text",
	LongText:     "when the result's texts are made longer",
	Markup:       "when the result's texts have a tag in them",
	ErrorResult:  "after an error result",
	Cancelled:    "after the call is cancelled",
	PartialInput: "when partial input comes just before the result",
	LateResult:   "when the result comes after the view has loaded",
	SlowAnswers:  "when the server is slow",
	FailedCall:   "when its call of %s fails",
	RefusedCall:  "when the host refuses its call of %s",
	EmptyAnswer:  "when its call of %s finds nothing",
	SentTwice:    "when the server is slow to answer %s",
	InOrder:      "when two calls of %s are answered late",
	Reopened:     "when the chat is reopened",
	Reordered:    "when two calls of %s are answered in the other order",
}

// Phrase says the variation as a clause of a sentence. It is "" for a plain run.
func (v Variation) Phrase() string {
	subject := "every list"
	if v.Subject() != "" {
		subject = fmt.Sprintf("%.80q", v.Subject())
	}
	return strings.Replace(phrases[v.Kind()], "%s", subject, 1)
}
