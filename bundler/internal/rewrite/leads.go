package rewrite

import (
	"regexp"
	"slices"
	"strings"
)

// A lead is code that comes just before a string, and says what the string is for.
type lead struct {
	// endings are the ways in which it can end. They spare a table of thousands of URLs the much slower pattern.
	endings []string
	pattern *regexp.Regexp
}

func newLead(pattern string, endings ...string) lead {
	return lead{endings, regexp.MustCompile(`(?:` + pattern + `)\s*\\?$`)}
}

var (
	notALoad = newLead(`\bfrom|\bimport\s*\(?|\brequire\(|\+|[=!]==?|\bcase|\bdownload(\s*=|:)|<a\s[^<>]*href=\{?`,
		"from", "import", "case", "download:", "(", "+", "=", "={")
	afterBase   = newLead(`import\.meta\.env\.BASE_URL\s*\+`, "+")
	inAttribute = newLead(`<(?i:(img|video|audio|source|track|input)\s([^<>]|=>)*\b(src|poster)|(use|image)\s([^<>]|=>)*href)=\{?`, "=", "={")
	inStyle     = newLead(`(?i)(background|mask|cursor|image|--\w)[^;\n]{0,80}\burl\(?`, "url", "url(")
	inChoice    = newLead(`(\.src\s*=\s|<img\s[^<>]*\bsrc=\{)[^;{}\n]*(\?|\s:|\|\|)`, "?", " :", "||")
	runsScript  = newLead(`\bsrc=|\bregister\(|\baddModule\(|\bworkerSrc\s*=|(?i:load|script)\w*\(`, "=", "(")
)

// find returns the lead if code ends with it, or else "".
func (l lead) find(code string) string {
	trimmed := strings.TrimRight(code, " \t\r\n\\")
	if !slices.ContainsFunc(l.endings, func(ending string) bool { return strings.HasSuffix(trimmed, ending) }) {
		return ""
	}
	return l.pattern.FindString(code)
}

func (l lead) ends(code string) bool { return l.find(code) != "" }
