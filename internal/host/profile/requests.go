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
	Sample        Request = "sampling/createMessage"
)

// Requests returns every optional request.
func Requests() []Request {
	return []Request{OpenLink, DownloadFile, SendMessage, UpdateContext, Sample}
}

// Offers reports whether the host announces a request in its capabilities, and acts on it.
func (p *Host) Offers(request Request) bool { return slices.Contains(p.offered, request) }

// Refusal returns the message of the error with which a host that does not offer r answers it.
func (r Request) Refusal() string { return "this host does not offer " + string(r) }
