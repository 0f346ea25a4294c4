package rules_test

import (
	"testing"

	"mcpapp/internal/host/record"
)

// TestOptionalRequests judges views that send what only some hosts offer.
func TestOptionalRequests(t *testing.T) {
	const sample = `request("sampling/createMessage")({ messages: [], maxTokens: 9 })`
	// The official SDK rejects the result with which Goose refuses.
	const strictly = `<script>const send = app.updateModelContext;
app.updateModelContext = async (params) => { if ((await send(params)).status) throw new Error('Unrecognized keys: "status", "message"'); };</script>`
	for host, views := range map[string]map[string]string{
		"spec": {
			"sampling is answered": `want: warning hidden-data: Third night free
<script>show((_, meta) => void ` + sample + `.then(({ content }) => (main.textContent = content.text && meta.offer)));</script>`,
			"an answer that the view cannot use": `skip: view-error: a fixed answer stood in
<script>show(() => void ` + sample + `.then(({ content }) => (main.textContent = JSON.parse(content.text).title)));</script>`,
		},
		"goose": {
			"sampling is refused": `want: error view-error: does not offer sampling/createMessage
<script>show((hotels) => { ` + sample + `.then(({ content }) => content.text); return hotels[0].name; });</script>`,
			"a refused context that is not caught": `<script>show((_, meta) => { tell(meta.offer); return meta.offer; });</script>`,
			"a click whose context is refused": `<script>let all; show((hotels) => { all = hotels; return "<button>More</button>"; });
on("click", "button", () => tell((main.textContent = all[0].note)));</script>`,
			"a state that the SDK does not send": `<script>show((hotels) => hotels[0].name);
Promise.reject(new Error("Host does not support saving view state (required for ui/set-view-state)"));</script>`,
			"another exception beside it": `want: error view-error: missing is not defined
<script>show((hotels) => { tell("open"); setTimeout(() => missing()); return hotels[0].name; });</script>`,
			"drawing waits for the context": `want: error view-error: do not wait for that request
<script>show((hotels) => void tell("open").then(() => (main.textContent = hotels[0].name)));</script>`,
		},
	} {
		t.Run(host, func(t *testing.T) {
			var cases []viewCase
			for name, view := range views {
				cases = append(cases, parseViewCase(name, view+strictly))
			}
			got := judge(t, factsInBrowser(t, serveViews(t, cases...), host, record.ErrorResult), host)
			for _, c := range cases {
				c.check(t, got)
			}
		})
	}
}
