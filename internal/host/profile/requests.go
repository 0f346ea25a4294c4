package profile

import "slices"

// A Request is a method of a view's that a host need not offer.
type Request string

// The optional requests.
const (
	OpenLink      Request = "ui/open-link"
	DownloadFile  Request = "ui/download-file"
	SendMessage   Request = "ui/message"
	UpdateContext Request = "ui/update-model-context"
	SetViewState  Request = "ui/set-view-state"
	Sample        Request = "sampling/createMessage"
	ListTools     Request = "tools/list"
	ListResources Request = "resources/list"
	ListTemplates Request = "resources/templates/list"
	ListPrompts   Request = "prompts/list"
)

var listings = []Request{ListTools, ListResources, ListTemplates, ListPrompts}

// Requests returns every optional request.
func Requests() []Request {
	return append([]Request{OpenLink, DownloadFile, SendMessage, UpdateContext, SetViewState, Sample}, listings...)
}

// Offers reports whether the host acts on a request. It is taken to if that is unknown.
func (p *Host) Offers(request Request) bool {
	return slices.Contains(p.offered, request) || slices.Contains(p.unknownRequests, request)
}

// Refusal returns the words with which a host that does not offer r answers it.
func (r Request) Refusal() string { return "this host does not offer " + string(r) }

// IsUnseen reports whether a view makes the request in passing, so that a user does not miss it if it is refused.
func (r Request) IsUnseen() bool { return r == UpdateContext || r == SetViewState }

// A Notice is a method of a host's that it need not send to a view.
type Notice string

// The optional notices.
const (
	PartialInput  Notice = "ui/notifications/tool-input-partial"
	Cancellation  Notice = "ui/notifications/tool-cancelled"
	ContextChange Notice = "ui/notifications/host-context-changed"
	Teardown      Notice = "ui/resource-teardown"
	// ViewToolCall is a call of a tool that the view itself has registered.
	ViewToolCall Notice = "tools/call"
)

// Sends reports whether the host sends a notice. It is taken to if that is unknown.
func (p *Host) Sends(notice Notice) bool { return !slices.Contains(p.Unsent, notice) }

// Messaging is how a host departs from the specification's in what it says to a view, and takes from one.
// The bridge reads it as JSON.
type Messaging struct {
	// Unannounced lists the requests that it acts on, but leaves out of its capabilities.
	Unannounced []Request `json:"unannounced,omitempty"`
	// RefusesWithResult is set if a request that it does not offer gets {"status": "error"} as its result, and no error.
	RefusesWithResult bool `json:"refusesWithResult,omitempty"`
	// Unsent lists the notices that a view never gets, and Untold the keys that its hostContext lacks.
	Unsent []Notice `json:"unsent,omitempty"`
	Untold []string `json:"untold,omitempty"`

	// MessageTypes and ContextTypes list the types of block that it takes in each, if it does not take all.
	MessageTypes []string `json:"messageTypes,omitempty"`
	ContextTypes []string `json:"contextTypes,omitempty"`
	// MaxMessageChars is its limit on the text of a message, or zero if none is known.
	MaxMessageChars int `json:"maxMessageChars,omitempty"`
	// KeepsFirstText is set if it takes the first text of any message, drops the rest, and fails without one.
	KeepsFirstText bool `json:"keepsFirstText,omitempty"`

	// FullscreenNeedsAction is set if it refuses full screen unless the user has just acted on the view.
	FullscreenNeedsAction bool `json:"fullscreenNeedsAction,omitempty"`
	// PanelWidth is set if a view that prefers full screen is moved to a side panel once it has its result.
	// It is the panel's least width, in pixels.
	PanelWidth int `json:"panelWidth,omitempty"`

	// OpenAI is set if it gives a view window.openai, and WithoutOpenAI lists the members that it leaves out.
	// Such a host also reads openai/outputTemplate, and takes text/html+skybridge.
	OpenAI        bool     `json:"openAI,omitempty"`
	WithoutOpenAI []string `json:"withoutOpenAI,omitempty"`
	// ReadsAccessible is set if it keeps a view from a tool whose openai/widgetAccessible is false.
	ReadsAccessible bool `json:"readsAccessible,omitempty"`
}

// LimitsMessages reports whether the host refuses some messages that are well formed.
func (m Messaging) LimitsMessages() bool { return m.MessageTypes != nil || m.MaxMessageChars > 0 }
