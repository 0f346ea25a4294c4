// Package secret finds credentials by the shapes that their issuers give them, and keeps them out of messages.
package secret

import (
	"regexp"
	"slices"
	"strings"
)

// A Secret is one credential in a text.
type Secret struct {
	// Kind names it, with its article.
	Kind       string
	Start, End int
	// Value is the part that must not be told, without the prefix that all of its kind have.
	Value string
}

// A shape is a kind of credential that is never meant for a browser. Publishable
// keys, such as Stripe's pk_ and Google's AIza, have none.
type shape struct {
	kind string
	// mark is what each one starts with. Looking for that first is far faster than a pattern.
	mark    string
	pattern *regexp.Regexp
}

func shaped(kind, mark, rest string) shape {
	return shape{kind, mark, regexp.MustCompile(`^` + regexp.QuoteMeta(mark) + rest)}
}

var shapes = []shape{
	shaped("a Stripe secret key", "sk_", `(?:live|test)_([A-Za-z0-9]{20,})`),
	shaped("a Stripe restricted key", "rk_", `(?:live|test)_([A-Za-z0-9]{20,})`),
	shaped("a webhook's signing secret", "whsec_", `([A-Za-z0-9+/]{24,})`),
	shaped("an Anthropic API key", "sk-ant-", `[a-z]+\d\d-([\w-]{32,})`),
	shaped("an OpenAI API key", "sk-", `(?:(?:proj|svcacct|admin)-([\w-]{40,})|([A-Za-z0-9]{48})\b)`),
	shaped("a GitHub token", "gh", `[pousr]_([A-Za-z0-9]{36,})`),
	shaped("a GitHub token", "github_pat_", `(\w{60,})`),
	shaped("a GitLab token", "glpat-", `([\w-]{20,})`),
	shaped("a Slack token", "xox", `[abeprs]-(\d{6,}-[A-Za-z0-9-]{16,})`),
	shaped("a Slack webhook", "hooks.slack.com/services/", `T\w+/B\w+/([A-Za-z0-9]{20,})`),
	shaped("an AWS access key", "AKIA", `([A-Z2-7]{16})(?:$|[^\w/%&+])`), // a signed URL names its key, and goes on
	shaped("a Google client secret", "GOCSPX-", `([\w-]{28,})`),
	shaped("an npm token", "npm_", `([A-Za-z0-9]{36})\b`),
	shaped("a PyPI token", "pypi-AgE", `([\w-]{50,})`),
	shaped("a Hugging Face token", "hf_", `([A-Za-z]{34})\b`),
	shaped("a SendGrid key", "SG.", `([\w-]{22}\.[\w-]{43})`),
	shaped("a Shopify token", "shp", `(?:at|ca|pa|ss)_([0-9a-f]{32})`),
	shaped("a Supabase secret key", "sb_secret_", `([\w-]{22,})`),
	shaped("a Mapbox secret token", "sk.eyJ", `([\w-]{20,}\.[\w-]{20,})`),
	shaped("a private key", "-----BEGIN ", `(?:[A-Z]+ )?PRIVATE KEY-----(?:\s|\\+[rn])*((?:[A-Za-z0-9+/=]{16,}(?:\s|\\+[rn])*){2,})`),
}

// maxLength bounds what is read after a mark.
const maxLength = 8192

// Find returns the secrets in a text, which may be JSON or source code.
func Find(text string) (found []Secret) {
	for _, s := range shapes {
		for from := 0; ; {
			i := strings.Index(text[from:], s.mark)
			if i < 0 {
				break
			}
			start := from + i
			from = start + len(s.mark)
			if continuesWord(text[:start]) {
				continue
			}
			match := s.pattern.FindStringSubmatch(text[start:min(len(text), start+maxLength)])
			if match == nil {
				continue
			}
			from = start + len(match[0])
			if value := strings.Join(match[1:], ""); !isPlaceholder(value) {
				found = append(found, Secret{s.kind, start, start + strings.LastIndex(match[0], value) + len(value), value})
			}
		}
	}
	return found
}

// continuesWord reports whether what follows a text is part of a longer name, or of base64.
func continuesWord(before string) bool {
	if before == "" || strings.HasSuffix(before, `\n`) || strings.HasSuffix(before, "//") {
		return false
	}
	c := before[len(before)-1]
	return c == '_' || c == '+' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

var placeholderWords = regexp.MustCompile(`(?i)example|xxxx|your|dummy|placeholder|redacted`)

func isPlaceholder(value string) bool {
	const leastVariety = 8
	return placeholderWords.MatchString(value) || len(slices.Compact(slices.Sorted(slices.Values([]byte(value))))) < leastVariety
}
