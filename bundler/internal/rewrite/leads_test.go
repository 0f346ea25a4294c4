package rewrite

import "testing"

func TestLeads(t *testing.T) {
	for _, test := range []struct {
		lead   lead
		before string
		want   bool
	}{
		{notALoad, "export * from ", true},
		{notALoad, "await import(", true},
		{notALoad, "if (name === ", true},
		{notALoad, "{ download: ", true},
		{notALoad, "<a class=link href={", true},
		{notALoad, "const icon = ", false},
		{afterBase, "import.meta.env.BASE_URL + ", true},
		{inAttribute, `"<img alt src=\`, true},
		{inAttribute, "<img onLoad={() => go()} src={", true},
		{inAttribute, "<img alt=", false},
		{inStyle, "background: url(", true},
		{inStyle, "background: url", true},
		{inChoice, `image.src = on ? "a.png" : `, true},
		{inChoice, `image.src = url, { icon: `, false},
		{runsScript, "loadScript(", true},
		{runsScript, "console.log(", false},
	} {
		if got := test.lead.ends(test.before); got != test.want {
			t.Errorf("%s ends %q = %v, want %v", test.lead.pattern, test.before, got, test.want)
		}
	}
}
