// Package record holds what a view did in a browser, as plain data.
package record

import (
	"encoding/json"
	"slices"

	"mcpapp/internal/diag"
	"mcpapp/internal/host/action"
	"mcpapp/internal/web/csp"
	"mcpapp/internal/web/feature"
)

// A Run is the record of one mounting of a view in a browser. The recorder in
// internal/host/sandbox/web writes it as JSON, for lint and for preview alike.
type Run struct {
	Host  string `json:"host"`           // the name of the host's profile
	Tool  string `json:"tool,omitempty"` // empty for a view that no tool names
	Theme string `json:"theme"`          // the host's: "light" or "dark"

	Origin    `json:"-"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// Result is the tool result that the view was given, if it was given one.
	Result  json.RawMessage `json:"result,omitempty"`
	IsError bool            `json:"isError,omitempty"`

	// Earlier is what had been done when the view saved the state that it is given again, in a run that is Reopened.
	Earlier []action.Action `json:"-"`

	Handshake Handshake `json:"handshake"`
	// Steps starts with the loading of the view, and has one more for each action.
	// After either there may be one for what the view then did by itself.
	Steps []Step `json:"steps"`

	// Played has the load and each of a scenario's steps, up to the first that failed.
	Played []Played `json:"-"`

	// Unreachable lists what the policy admits but lint's browser did not get.
	Unreachable []Miss `json:"-"`
	// Untried says which controls and variations lint did not get to.
	Untried []diag.Obstacle `json:"-"`
}

// Actions returns what was done up to and including the step at an index.
func (r *Run) Actions(index int) []action.Action {
	var actions []action.Action
	for _, step := range r.Steps[:index+1] {
		if step.Action != nil {
			actions = append(actions, *step.Action)
		}
	}
	return actions
}

// A Handshake says how far a view got in greeting its host.
type Handshake struct {
	Greeted     bool   `json:"greeted"`             // it sent ui/initialize
	Malformed   string `json:"malformed,omitempty"` // why the host rejected that
	Initialized bool   `json:"initialized"`
	Premature   string `json:"premature,omitempty"` // what came too early
	Garbled     string `json:"garbled,omitempty"`   // why the host could not read a message at all
	// ByLayer is set if the view only uses window.openai, which shook hands for it.
	ByLayer bool `json:"byLayer,omitempty"`
	// DisplayModes are those that the view or its resource says it can take, if one says.
	DisplayModes []string `json:"displayModes,omitempty"`
}

// Complete reports whether a strict host would have given the view its data.
func (h Handshake) Complete() bool { return h.Initialized && h.Malformed == "" && h.Premature == "" }

// A Step is one stimulus, the load, an action or the passing of time, with all that followed from it.
type Step struct {
	// ID is unique within the run, and 0 for the load.
	ID int `json:"id"`
	// Action is what was done, and Control what it was done to. A change in the host has no Control.
	Action  *action.Action `json:"action,omitempty"`
	Control *Control       `json:"control,omitempty"`

	Before   *Screen `json:"before,omitempty"`   // just before the action
	Interim  *Screen `json:"interim,omitempty"`  // before timers ran or slow calls returned
	Answered *Screen `json:"answered,omitempty"` // just after a request failed, since word of that may not stay
	Screen   *Screen `json:"screen,omitempty"`   // once the view came to rest
	// Screenshot is the file that has a picture of Screen, if one does.
	Screenshot string `json:"-"`

	Exceptions []Exception `json:"exceptions"`
	Requests   []Request   `json:"requests"`
	Uses       []Use       `json:"uses"`
	Exchanges  []Exchange  `json:"exchanges"`

	// Context is the latest ui/update-model-context when the step ended, and
	// Messages holds the step's ui/message requests.
	Context  json.RawMessage   `json:"context,omitempty"`
	Messages []json.RawMessage `json:"messages"`
	// ViewState is what the host had saved for the view by then, if anything.
	ViewState json.RawMessage `json:"viewState,omitempty"`

	// Sent lists the methods of the messages that the view sent rightly, even if this
	// host does not offer them, and Refusals those that the host did not act on, each once.
	Sent     []string  `json:"sent"`
	Refusals []Refusal `json:"refusals"`
	// Asks and Console are kept only for a transcript.
	Asks    []Ask    `json:"asks,omitempty"`
	Console []string `json:"console,omitempty"`
	// ReadsStorage is set when the view read what an earlier visit may have stored.
	ReadsStorage bool `json:"readsStorage,omitempty"`

	// Withheld has the reason for each call that lint kept from the server, or gave up
	// on. The step's screens are from before the view learned of that.
	Withheld []diag.Obstacle `json:"-"`
	// AnsweredBy says, for each tool, who answered the step's calls of it.
	AnsweredBy map[string]Answerer `json:"-"`
	// Unfinished is set when the view may not be done: it is still polling, or a
	// call is still in flight.
	Unfinished bool `json:"unfinished,omitempty"`
	// StandIn names what the view asked for, if only a real host could answer that and a fixed answer stood in.
	StandIn string `json:"standIn,omitempty"`
	// Restless is set when the view's height never settled.
	Restless bool `json:"restless,omitempty"`
	// Breakdown says why nothing more could be learned.
	Breakdown Breakdown `json:"breakdown,omitempty"`
}

// Acted reports whether the step began with something that the user or the host did.
func (s Step) Acted() bool { return s.Action != nil || s.Control != nil }

// Samples returns the step's calls that were answered with a sample.
func (s Step) Samples() []Exchange {
	return slices.DeleteFunc(slices.Clone(s.Exchanges), func(e Exchange) bool { return s.AnsweredBy[e.Name] != BySample || e.Answer == nil })
}

// An Answerer is who answered a view's call.
type Answerer string

// The answerers.
const (
	ByServer  Answerer = "server"
	ByStub    Answerer = "stub"
	BySample  Answerer = "sample"
	ByFailure Answerer = "failure" // lint's own, in place of any other answer
)

// An Ask is a message of the view's for its host.
type Ask struct {
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params,omitempty"`
	Refusal string          `json:"refusal,omitempty"`
}

// A Refusal is a message of the view's that the host did not act on.
type Refusal struct {
	Method string      `json:"method"`
	Kind   RefusalKind `json:"kind"`
	Reason string      `json:"reason"`
}

// A RefusalKind says what was wrong with a message.
type RefusalKind string

// The kinds of refusal.
const (
	NotJSONRPC    RefusalKind = "not-json-rpc" // a string, say, or another protocol
	WrongWindow   RefusalKind = "wrong-window" // posted past the proxy, to window.top
	Malformed     RefusalKind = "malformed"    // the params break the protocol's schema
	Premature     RefusalKind = "premature"    // before the handshake allowed it
	UnknownMethod RefusalKind = "unknown-method"
	NotOffered    RefusalKind = "not-offered" // a good request that this host does not offer
	UnknownTool   RefusalKind = "unknown-tool"
	HiddenTool    RefusalKind = "hidden-tool" // its visibility lacks "app"
	Declined      RefusalKind = "refused"     // a link, display mode, message or state that this host will not take
)

// A Breakdown is a way in which a run ends early.
type Breakdown string

// The breakdowns.
const (
	Hung      Breakdown = "hung"
	Flooded   Breakdown = "flooded"
	Navigated Breakdown = "navigated"
	// Stalled and Crashed are the machine's doing, and say nothing of the view.
	Stalled Breakdown = "stalled"
	Crashed Breakdown = "crashed"
)

// A Control is something that a user can click, fill or point at.
type Control struct {
	Element string `json:"element"` // such as button#save
	Label   string `json:"label"`
	// Unnamed is set if it has no accessible name, and PointerOnly if the keyboard cannot reach it.
	Unnamed     bool `json:"unnamed,omitempty"`
	PointerOnly bool `json:"pointerOnly,omitempty"`
	// Form tells the form that it is in from the view's others, whether or not that is a <form>.
	// Draft is set if it is no button of that form, and so only adds to what one may send.
	Form  string `json:"form,omitempty"`
	Draft bool   `json:"draft,omitempty"`
}

// Code is a position in one of a view's inline scripts, as the browser counts it.
type Code struct {
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// InDocument is set if Column counts from the start of the view's HTML. That is so on
	// the first line of a script that was parsed after the browser had waited for another.
	InDocument bool `json:"inDocument,omitempty"`
}

// An Exception is an error that a view threw, even if its SDK or framework caught it.
type Exception struct {
	Message string `json:"message"`
	Code
	// Caught marks one that did not reach the browser.
	Caught bool `json:"caught,omitempty"`
	// Logged marks one that the view itself made or caught, and wrote to the console.
	Logged bool `json:"logged,omitempty"`
}

// A Request is a load that a view attempted.
type Request struct {
	// URL is absolute, but for a path on the sandbox's own origin, and for what a
	// policy violation names in a word: "eval", "wasm-eval", "data" or "blob".
	URL       string        `json:"url"`
	Directive csp.Directive `json:"directive"`
	Blocked   bool          `json:"blocked,omitempty"` // by the host's policy
	Failed    bool          `json:"failed,omitempty"`  // set for a script that did not load, for whatever reason
	Code
}

// A Miss is a request that failed through no fault of the app's.
type Miss struct {
	Origin    string
	Directive csp.Directive
	Reason    string // completes "the request ..."
}

// A Use is a call of a browser feature that a sandbox can take away.
type Use struct {
	Feature feature.Feature `json:"feature"`
	// Name says how the view used it, such as "confirm()".
	Name   string `json:"name"`
	Detail string `json:"detail,omitempty"`
	// ReturnsNull is set if a sandbox answers the call with null, on which the view may fail.
	ReturnsNull bool `json:"returnsNull,omitempty"`
}

// An Exchange is a question that a view asked on its own, out of the model's sight.
type Exchange struct {
	Method    string          `json:"method"` // "tools/call", "resources/read" or "network"
	Name      string          `json:"name"`   // the tool, URI or URL
	Arguments json.RawMessage `json:"arguments,omitempty"`
	// Answer is absent when the call has not returned, or has Failed or been cancelled.
	Answer json.RawMessage `json:"answer,omitempty"`
	Failed bool            `json:"failed,omitempty"`
	// Unknown says why the host refused a tool: it is absent, or not for apps.
	Unknown string `json:"unknown,omitempty"`
}
