package dotenv

import (
	"fmt"
	"maps"
	"testing"
)

type variables = map[string]string

func TestParse(t *testing.T) {
	for text, want := range map[string]variables{
		"A=1\nA=2":                      {"A": "2"},
		"\texport  a-b.c\t= 1 2 ":       {"a-b.c": "1 2"},
		"A=a#b\nB='a#b' # c\nC=#c":      {"A": "a", "B": "a#b", "C": ""},
		"A=\nB= \nC==1":                 {"A": "", "B": "", "C": "=1"},
		`A="a\nb\r^\d+"`:                {"A": "a\nb\\r^\\d+"},
		`A='a\nb'`:                      {"A": `a\nb`},
		"A=`a\r\nB=1`\r\nC=2\r\n":       {"A": "a\nB=1", "C": "2"},
		"A=\"open # c\nB=1":             {"A": `"open # c`, "B": "1"},
		"A=\"x\"B=1\nC=x\"y\"":          {"A": "x", "C": `x"y"`},
		"A: 1\n=1\n # B='1\nC='2'\n#D=": {"C": "2"},
	} {
		if got := Parse(text); !maps.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func process(name string) (string, bool) {
	value, isSet := variables{"USER": "it's $me", "EMPTY": ""}[name]
	return value, isSet
}

func TestValue(t *testing.T) {
	files := variables{"host": "h", "URL": "//$host", "USER": "file", "EMPTY": "file", "PRICE": `\$host`, "N": "host", "BACK": "<$A>", "JSON": "{}"}
	for text, want := range (variables{
		"${host}/$host.x $hostx":         "h/h.x ",
		"$URL/v1":                        "//h/v1",
		"$USER$EMPTY":                    "it's $me",
		"${NO:-a-b} ${NO-b} ${host:-c}":  "a-b b h",
		"${EMPTY-a}":                     "a",
		"${NO:-${NOR:-$host}}":           "h",
		"${host:+a}${host+b}${NO:+c}":    "ab",
		"${NO:-$JSON}":                   "{}",
		"${${N}}":                        "h",
		`\$host \${host} $PRICE \d`:      `$host ${host} $host \d`,
		`$ $1 ${} ${a {b} }$`:            `$ $1 ${} ${a {b} }$`,
		"${A:-self} $BACK é\n${unclosed": "self <> é\n${unclosed",
	}) {
		files["A"] = text
		if got, ok := (Scope{files, process}).Value("A"); got != want || !ok {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestValueThatKeepsDoubling(t *testing.T) {
	files := variables{"V64": "x"}
	for i := range 64 {
		files[fmt.Sprint("V", i)] = fmt.Sprintf("$V%[1]d$V%[1]d", i+1)
	}
	if _, ok := (Scope{files, process}).Value("V0"); ok {
		t.Error("it is within the limit")
	}
}
