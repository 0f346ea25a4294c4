package rules_test

import (
	"fmt"
	"strings"
	"testing"
)

// keyBody is put after a prefix here, and opens nothing.
const keyBody = "q7Xm2Kv9Lp4Rt8Wy3Nc6Hb1Jd5Fg0SaZ"

func TestSecret(t *testing.T) {
	const key = "sk_live_" + keyBody
	inResult, inView := `{"_meta": {"key": "`+key+`"}}`, `<script>const key = "`+key+`";</script>`
	checkVerdicts(t, map[string]verdict{
		"in a result":       {app{Result: inResult}, want("warning secret: the result holds a Stripe secret key")},
		"in a view":         {app{View: inView}, want("warning secret: the view holds")},
		"in both":           {app{View: inView, Result: inResult}, want("warning secret: the view holds")},
		"a publishable key": {app{Result: strings.Replace(inResult, "sk_", "pk_", 1)}, nil},
		"in a sample": {
			app{Tool: `{"annotations": null, "outputSchema": {"type": "object", "properties": {"key": {"const": "` + key + `"}}}}`}, nil,
		},
	})
}

func TestNoFindingTellsASecret(t *testing.T) {
	for padding := range 80 { // so that messages and excerpts cut it at every point
		view := fmt.Sprintf(`<script>fetch("/%s?key=sk_live_%s")</script>`, strings.Repeat("a", padding), keyBody)
		v := judge(t, factsOf(t, app{View: view}), "")
		if len(v.Findings) != 2 {
			t.Fatalf("got %v", v.Findings)
		}
		for _, d := range v.Findings {
			if all := fmt.Sprint(d.Message, d.Help, d.Excerpt); strings.Contains(all, keyBody[:6]) || strings.Contains(all, keyBody[26:]) {
				t.Fatalf("%s tells it: %s", d.Rule, all)
			}
		}
	}
}
