package secret

import (
	"strings"
	"testing"

	"mcpapp/internal/diag"
)

// The keys are put together here, and open nothing.
const body = "q7Xm2Kv9Lp4Rt8Wy3Nc6Hb1Jd5Fg0SaZ"

func TestFind(t *testing.T) {
	aws := "AKIA" + "Q7XM2KV4LP5RT6WY"
	for text, want := range map[string]string{
		`{"key":"sk_live_` + body + `"}`:                                  "a Stripe secret key",
		`"first\nghp_` + body + `abcd"`:                                   "a GitHub token",
		"Bearer sk-ant-api03-" + body:                                     "an Anthropic API key",
		"sk-proj-" + body + body:                                          "an OpenAI API key",
		`id = "` + aws + `"`:                                              "an AWS access key",
		`-----BEGIN RSA PRIVATE KEY-----\n` + body + `\n` + body + `\n--`: "a private key",

		"pk_live_" + body:                                 "",
		"AIza" + body + "abc":                             "",
		"task_live_" + body:                               "",
		"sk_live_" + strings.Repeat("0", 24):              "",
		"sk_live_YourKeyGoesHere0123456789":               "",
		"?X-Amz-Credential=" + aws + "%2F2026":            "",
		`pem.startsWith("-----BEGIN PRIVATE KEY-----")`:   "",
		".sk-chase-dot-before-animation-timing-function{": "",
	} {
		var kinds []string
		for _, s := range Find(text) {
			if kinds = append(kinds, s.Kind); !strings.HasSuffix(text[s.Start:s.End], s.Value) {
				t.Errorf("%s: the span is %q", text, text[s.Start:s.End])
			}
		}
		if got := strings.Join(kinds, ""); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAMaskHidesWhatIsLeftOfASecret(t *testing.T) {
	mask := Mask{}
	mask.Add(Find("sk_live_" + body))
	d := diag.Diagnostic{Message: `"sk_live_` + body[:9] + `…" is faint`}
	d.Excerpt = diag.Excerpt{Before: "…" + body[20:29], Text: body[29:], After: `");`}
	mask.Diagnostic(&d)
	if d.Message != `"sk_live_*********…" is faint` || d.Excerpt != (diag.Excerpt{Before: "…*********", Text: "***", After: `");`}) {
		t.Errorf("got %+v", d)
	}
}
