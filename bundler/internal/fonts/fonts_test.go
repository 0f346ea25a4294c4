package fonts

import (
	"strings"
	"testing"

	"mcpapp/bundler/internal/splice"
)

func TestExtract(t *testing.T) {
	const (
		woff   = "url(data:font/woff2;base64,AA==)"
		eot    = "url(data:application/vnd.ms-fontobject;base64,BB==)"
		remote = "@font-face{font-family:A;src:url(https://a.test/a.woff2)}p{background:url(data:image/png;base64,AA==)}"
	)
	for _, test := range []struct{ sheet, rest, faces string }{
		{
			"@font-face{font-family:Open Sans;font-feature-settings:normal;src:" + eot + "," + woff + "}p{color:red}", "p{color:red}",
			`[{"family":"Open Sans","url":"data:font/woff2;base64,AA==","descriptors":{"featureSettings":"normal"}}]`,
		},
		{
			`@media print{@font-face{font-family:"A";src:` + woff + "}}", "@media print{}",
			`[{"family":"A","url":"data:font/woff2;base64,AA==","descriptors":{},"media":["print"]}]`,
		},
		{remote, remote, ""},
	} {
		rest, script := Extract(splice.Plain(test.sheet))
		if rest.Value != test.rest || (script == "") != (test.faces == "") || script != "" && !strings.HasSuffix(script, "("+test.faces+")") {
			t.Errorf("%s\n got %s and %s\nwant %s and %s", test.sheet, rest.Value, script, test.rest, test.faces)
		}
	}
}
