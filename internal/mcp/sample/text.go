package sample

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// maxText is the length of the longest text that is made.
const maxText = 10000

// picture is a grey PNG of one pixel. Every host lets a view load it, which no address would ensure.
const picture = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR42mNoAAAAggCB2kUIOwAAAABJRU5ErkJggg=="

// A topic is a kind of text: the words that name it, and its values in three rows.
type topic struct {
	words  string
	values [rows]string
}

var people = [rows]string{"Maya Lindqvist", "Tomas Okafor", "Ines Carvalho"}

const personWords = "author user owner assignee customer client person contact member employee creator sender recipient reporter guest by"

var topics = []topic{
	{personWords, people},
	{"username login handle", [rows]string{"maya", "tomas", "ines"}},
	{"company organization organisation vendor supplier brand employer", [rows]string{"Harbour Works", "Alder Studio", "Northfield Supply"}},
	{"city location place destination origin", [rows]string{"Lisbon", "Utrecht", "Tallinn"}},
	{"country", [rows]string{"PT", "NL", "EE"}},
	{"address street", [rows]string{"12 Harbour Street", "48 Alder Lane", "7 Mill Road"}},
	{"phone tel", [rows]string{"+1 202 555 0101", "+1 202 555 0102", "+1 202 555 0103"}},
	{"currency", [rows]string{"USD", "EUR", "GBP"}},
	{"locale language lang", [rows]string{"en", "pt", "nl"}},
	{"timezone tz zone", [rows]string{"UTC", "Europe/Lisbon", "Europe/Tallinn"}},
	{"color colour", [rows]string{"#2563eb", "#15803d", "#b45309"}},
	{"status state", [rows]string{"active", "pending", "done"}},
	{"priority severity level", [rows]string{"high", "medium", "low"}},
	{"category type kind group tag segment", [rows]string{"general", "design", "travel"}},
	{"unit", [rows]string{"kg", "km", "h"}},
	{"version", [rows]string{"1.0.0", "1.1.0", "2.0.0"}},
	{"symbol ticker", [rows]string{"HBW", "ALD", "NFS"}},
	{"price cost amount total", [rows]string{"24.50", "129.00", "58.75"}},
	{"mime mimetype", [rows]string{"text/plain", "text/plain", "text/plain"}},
	{"path file filename dir directory folder", [rows]string{"example.txt", "example-2.txt", "example-3.txt"}},
	{"query q search keyword term filter", [rows]string{"a", "e", "example"}},
	{"json", [rows]string{"{}", "{}", "{}"}},
	{"html", [rows]string{"<p>Ready for review.</p>", "<p>Waiting for a reply.</p>", "<p>Planned for next week.</p>"}},
	{
		"description summary message text content body note comment reason detail explanation markdown prompt question answer snippet",
		[rows]string{"Ready for review by the team.", "Waiting for a reply since Monday.", "Planned for the start of next week."},
	},
}

var titles = [rows]string{"Harbour survey", "Spring catalogue", "Northern route"}

// text returns a string that suits a field's format or name, and fits the schema's pattern and length.
func (g *generator) text(n node, f field, turn int) (any, bool) {
	if preset := n.text("default"); preset != "" && turn == 0 {
		return preset, true
	}
	text := g.formatted(cmp.Or(n.text("format"), n.text("contentEncoding"), n.text("contentMediaType"), formatIn(n.text("description"))), f, turn)
	if text == "" {
		text = cmp.Or(g.formatted(formatOf(f), f, turn), named(f, turn))
	}
	length := n.size(utf8.RuneCountInString(text), "minLength", "maxLength")
	if g.steps += length / 100; length > maxText {
		return nil, false
	}
	text = string([]rune(strings.Repeat(text+" ", length/utf8.RuneCountInString(text)+1))[:length])
	if pattern := withoutLookarounds(n.text("pattern")); pattern != "" {
		if matched, err := regexp.MatchString(pattern, text); err == nil && !matched {
			text, matched = matching(pattern, turn, func(length int) bool { return n.size(length, "minLength", "maxLength") == length })
			if !matched {
				return nil, false
			}
		}
	}
	// A pattern may spell out a real host, and a cut may leave one. A result is sent to no server.
	return text, g.forView || isHarmless(text, f)
}

// namedFormats are the ways in which a description gives a format, the more exact first.
var namedFormats = []struct {
	pattern *regexp.Regexp
	format  string
}{
	{regexp.MustCompile(`(?i)\bbase-?64\b`), "base64"},
	{regexp.MustCompile(`(?i)\bYYYY-MM-DDT|\bRFC ?3339\b`), "date-time"},
	{regexp.MustCompile(`(?i)\bYYYY-MM-DD\b`), "date"},
	{regexp.MustCompile(`\bUUID\b`), "uuid"},
}

// formatIn returns the format that a description names, or "".
func formatIn(description string) string {
	for _, named := range namedFormats {
		if named.pattern.MatchString(description) {
			return named.format
		}
	}
	return ""
}

// formatOf returns the format that a field's name implies, or "".
func formatOf(f field) string {
	const pictures = "image img avatar thumbnail logo photo picture cover poster"
	switch last := f.name.last(); {
	case isOneOf(last, "url uri href link website src endpoint "+pictures):
		return "uri"
	case isOneOf(last, "host hostname domain server"):
		return "hostname"
	case isOneOf(last, "email uuid date base64"):
		return last
	case last == "ip":
		return "ipv4"
	case isOneOf(last, "at time timestamp datetime created updated modified"):
		return "date-time"
	case isOneOf(last, "day due deadline since until start end"):
		return "date"
	}
	return ""
}

// formatted returns a string of a format, or "" if that is not known.
func (g *generator) formatted(format string, f field, turn int) string {
	moment := g.day.AddDate(0, 0, turn).Add(9 * time.Hour)
	if f.name.has("end to until due deadline out") {
		moment = moment.AddDate(0, 0, 2)
	}
	switch format {
	case "date":
		return moment.Format(time.DateOnly)
	case "date-time":
		return moment.Format(time.RFC3339)
	case "time":
		return moment.Add(time.Duration(turn) * time.Hour).Format("15:04:05Z")
	case "duration":
		return fmt.Sprintf("PT%dM", 30*(turn+1))
	case "email", "idn-email":
		return strings.ToLower(strings.Fields(people[turn%rows])[0]) + "@" + Domain
	case "hostname", "idn-hostname":
		return Domain
	case "ipv4", "ipvanyaddress":
		return fmt.Sprintf("192.0.2.%d", turn%250+1)
	case "ipv6":
		return fmt.Sprintf("2001:db8::%x", turn%250+1)
	case "cidrv4", "ipv4network", "ipvanynetwork":
		return "192.0.2.0/24"
	case "json-string", "application/json":
		return "{}"
	case "uuid", "uuid4", "guid":
		return fmt.Sprintf("3f2b8c1e-5a47-4d09-9c36-%012d", turn+1)
	case "base64", "byte":
		return picture
	case "uri", "url", "iri", "uri-reference":
		if g.forView && slices.Concat(f.owner, f.name).has("image img avatar thumbnail logo icon photo picture cover poster") {
			return "data:image/png;base64," + picture
		}
		return fmt.Sprintf("https://%s/%s/%d", Domain, nounOf(f), turn+1)
	}
	return ""
}

// named returns a string that suits a field's name.
func named(f field, turn int) string {
	last := f.name.last()
	switch {
	case isOneOf(last, "id key slug code sku ref number") && !f.name.has("country currency language"):
		return fmt.Sprintf("%s-%d", nounOf(f), 101+turn)
	case last == "status" && len(f.owner) == 0:
		return "ok"
	case last == "name" && f.name.has("first given"):
		return strings.Fields(people[turn%rows])[0]
	case last == "name" && f.name.has("last family"):
		return strings.Fields(people[turn%rows])[1]
	}
	about := f.name
	if last == "name" { // of whatever holds it
		about = slices.Concat(f.owner, f.name)
	}
	if !isOneOf(last, "title label") {
		if f.name.has("mime") {
			about = words{"mime"}
		}
		for _, word := range slices.Backward(about) {
			if i := slices.IndexFunc(topics, func(t topic) bool { return isOneOf(word, t.words) }); i >= 0 {
				return topics[i].values[turn%rows]
			}
		}
	}
	if turn >= rows {
		return titles[turn%rows] + " " + strconv.Itoa(turn/rows+1)
	}
	return titles[turn]
}

// nounOf returns a word for the thing that a field identifies.
func nounOf(f field) string {
	if len(f.name) > 1 {
		return f.name[len(f.name)-2]
	}
	return cmp.Or(f.owner.last(), "item")
}
