package vary

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mcpapp/internal/host/record"
)

// longText is the length, in characters, to which shown text is brought.
const longText = 200

const filler = " and then it goes on for a good while longer than anyone had planned for"

var (
	// codeKey matches the name of a field that holds something for a program, not for a reader.
	codeKey = regexp.MustCompile(`(?:^|_|-)(?i:id|uuid|key|slug|sku|code|token|cursor|url|uri|href|type|kind|status|state|colou?r|icon|currency|unit|locale|zone|date|time|day|month|html|svg)s?$|` +
		`[a-z](?:Id|ID|Key|Code|Url|URL|Type|Status|Color|Date|Time|At|Html|Svg)s?$|_at$`)
	// proseKey matches the name of one that holds words, even if it is only one.
	proseKey = regexp.MustCompile(`(?i)name|title|label|subject|summary|description|text|note|comment|message|customer|company|author`)
)

// isFreeText reports whether a string is words that could as well be others.
func isFreeText(key, text string) bool {
	var letters, digits int
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		} else if unicode.IsDigit(r) {
			digits++
		}
	}
	isWords := strings.Contains(text, " ") || strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
	return letters > 3*digits && letters > 1 && !strings.Contains(text, "://") && !codeKey.MatchString(key) && (isWords || proseKey.MatchString(key))
}

// texts adds one variant in which all shown text is long, and one in which it all has a tag.
func (v *varier) texts(fields []field) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f field) bool {
		return !slices.ContainsFunc(f.texts(), func(text string) bool { return isFreeText(f.key(), text) && isIn(v.ever, text) })
	})
	deeper := slices.ContainsFunc(fields, func(f field) bool { return !f.isShownIn(v.first) })
	for _, kind := range []record.Variation{record.LongText, record.Markup} {
		varied := v.document
		for _, f := range fields {
			change := lengthened
			if kind == record.Markup {
				change = func(text string) string { return text + " " + tagFor(f.name()) }
			}
			// One field that has a pattern or a maxLength must not keep the others from being varied.
			if next := varied.edited(func(root *any) { replaceTexts(root, f, change) }); next.isValid() {
				varied = next
			}
		}
		if varied != v.document {
			v.add(kind, varied, deeper && kind == record.Markup).Vouched = v.schema != nil
		}
	}
}

// replaceTexts changes a text in the same way wherever it stands, since a view may match one field with another.
func replaceTexts(root *any, f field, change func(string) string) {
	changed := map[string]string{}
	for _, text := range f.texts() {
		if isFreeText(f.key(), text) && !strings.Contains(text, record.MarkupAttribute) {
			changed[text] = change(text)
		}
	}
	eachValue(root, func(value *any) {
		if text, ok := (*value).(string); ok && changed[text] != "" {
			*value = changed[text]
		}
	})
}

func lengthened(text string) string {
	for words := strings.SplitAfter(strings.Repeat(filler, 3), " "); len([]rune(text)) < longText && len(words) > 0; words = words[1:] {
		text += words[0]
	}
	return strings.TrimSpace(text)
}

var notInName = regexp.MustCompile(`[^\pL\pN_.]`)

// tagFor returns an element that does nothing, and whose handler names the field. It has no quotes, so it also parses inside some.
func tagFor(name string) string {
	return fmt.Sprintf("<span %s=%s%s></span>", record.MarkupAttribute, record.MarkupPrefix, notInName.ReplaceAllString(name, "_"))
}

// isIn reports whether a screen shows a text, or at least its start.
func isIn(screen, text string) bool {
	const enough = 20
	start := []rune(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	return len(start) > 0 && strings.Contains(screen, string(start[:min(len(start), enough)]))
}
