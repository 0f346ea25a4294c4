package markup

import "strings"

// Srcset returns the span of each candidate's URL in the value of a srcset attribute.
func Srcset(value string) []Span {
	var urls []Span
	for at := 0; ; {
		start := skip(value, at, func(b byte) bool { return isSpace(b) || b == ',' })
		if start == len(value) {
			return urls
		}
		// Only white space ends a URL, so the commas in a data: URL are its own.
		at = skip(value, start, func(b byte) bool { return !isSpace(b) })
		end := start + len(strings.TrimRight(value[start:at], ","))
		urls = append(urls, Span{start, end})
		if end == at {
			at = skipDescriptors(value, at)
		}
	}
}

func skipDescriptors(value string, at int) int {
	inParentheses := false
	return skip(value, at, func(b byte) bool {
		inParentheses = b == '(' || inParentheses && b != ')'
		return b != ',' || inParentheses
	})
}
