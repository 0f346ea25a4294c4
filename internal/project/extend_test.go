package project

import (
	"os"
	"strings"
	"testing"
)

func TestAnAdditionKeepsTheRestOfTheFile(t *testing.T) {
	spell := strings.NewReplacer("VIEW", `{ "entry": "a.html", "out": "b.html", "uri": "ui://a" }`, "CALL", `{ "tool": "t" }`)
	for _, test := range []struct{ before, after string }{
		{
			"{\"version\": 1}",
			"{\"version\": 1,\n  \"server\": { \"command\": [\"serve\"], \"watch\": [\"*.py\", \"src\"] },\n  \"views\": [\n    VIEW\n  ],\n  \"scenarios\": [\n    CALL\n  ]\n}",
		},
		{
			"\uFEFF// é\r\n{\r\n\t\"version\": 1,\r\n\t\"views\": [{ \"out\": \"c.html\" /* old */ }],\r\n\t\"server\": {\r\n\t\t\"command\": [\"mine\"], // kept\r\n\t},\r\n\t\"scenarios\": [ // none\r\n\t],\r\n}\r\n",
			"\uFEFF// é\r\n{\r\n\t\"version\": 1,\r\n\t\"views\": [\r\n\t\t{ \"out\": \"c.html\" /* old */ },\r\n\t\tVIEW\r\n\t],\r\n\t\"server\": {\r\n\t\t\"command\": [\"mine\"], // kept\r\n\t\t\"watch\": [\"*.py\", \"src\"],\r\n\t},\r\n\t\"scenarios\": [ // none\r\n\t\tCALL\r\n\t],\r\n}\r\n",
		},
	} {
		inProject(t, test.before)
		p, exists, err := Here()
		if err == nil {
			p, err = p.With(Addition{View: View{"a.html", "b.html", "ui://a"}, Command: []string{"serve"}, Watch: []string{"*.py", "src"}, Scenario: Scenario{Tool: "t"}})
		}
		if err != nil || !exists || p.Save() != nil {
			t.Fatal(exists, err)
		}
		if got, _ := os.ReadFile(FileName); string(got) != spell.Replace(test.after) {
			t.Errorf("got\n%s\nwant\n%s", got, spell.Replace(test.after))
		}
	}
}
