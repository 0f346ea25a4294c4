package importmap

import "testing"

func TestResolve(t *testing.T) {
	m := New("/site/app", "/site")
	for _, text := range []string{
		`{"imports": {"lit": "./lit.js", "lib/": "https://a.test/", "lib/deep/": "https://b.test/", "./old.js": "./new.js"},
		  "scopes": {"/": {"wide": "./wide.js"}, "./legacy/": {"lit": "./lit1.js"}, "./legacy/one.js": {"lit": "./lit0.js"}}}`,
		`{"imports": {"lit": "./later.js", "extra": "./extra.js"}}`,
	} {
		doc, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		m.Add(doc)
	}
	for _, test := range []struct{ specifier, importer, want string }{
		{"lit", "/site/app/main.js", "./lit.js"},
		{"extra", "/site/app/main.js", "./extra.js"},
		{"lit/html.js", "/site/app/main.js", ""},
		{"lib/x.js", "/site/app/main.js", "https://a.test/x.js"},
		{"lib/deep/x.js", "/site/app/main.js", "https://b.test/x.js"},
		{"../old.js", "/site/app/src/main.js", "./new.js"},
		{"/app/old.js", "/site/app/src/main.js", "./new.js"},
		{"./old.js", "/site/app/src/main.js", ""},
		{"wide", "/site/app/legacy/two.js", "./wide.js"},
		{"wide", "/elsewhere/main.js", ""},
		{"lit", "/site/app/legacy/two.js", "./lit1.js"},
		{"lit", "/site/app/legacy/one.js", "./lit0.js"},
		{"lit", "/site/app/legacy.js", "./lit.js"},
		{"", "/site/app/main.js", ""},
	} {
		if got, ok := m.Resolve(test.specifier, test.importer); got != test.want || ok != (test.want != "") {
			t.Errorf("%q in %s is %q (%v), want %q", test.specifier, test.importer, got, ok, test.want)
		}
	}
}

func TestParseRefusesWhatIsNoImportMap(t *testing.T) {
	for _, text := range []string{``, `{"imports": {"a": "b",}}`, `{"imports": ["a"]}`, `{"scopes": {"/": "a"}}`} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}
