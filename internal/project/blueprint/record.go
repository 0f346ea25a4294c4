package blueprint

import "strings"

// A record says where a project defines an item of its sample data, for the README's steps on adding a field.
type record struct {
	Data               string // the file of items
	Source, Type, Text string // the server's file, its type, and its function that words an item
	View, ViewType     string // the view's file and its type
}

var records = map[string]struct {
	item, described string            // the item's type, and the type that words it
	files           map[string]string // by server language
}{
	"starter": {"Trail", "Trail", map[string]string{"go": "server.go", "node": "server.ts", "python": "tools.py"}},
	"jobs":    {"Job", "Job", map[string]string{"go": "jobs.go", "node": "jobs.ts", "python": "jobs.py"}},
	"rooms":   {"Room", "Availability", map[string]string{"go": "calendar.go", "node": "calendar.ts", "python": "bookings.py"}},
}

func (b Blueprint) record() record {
	names := records[b.Template]
	plural := strings.ToLower(names.item) + "s"
	r := record{
		Data:   "data/" + plural + ".json",
		Source: "server/" + names.files[b.Server], Type: names.item, Text: "describe",
		View: "ui/" + plural + ".ts", ViewType: names.item,
	}
	switch b.Server {
	case "go":
		r.Type, r.Text = strings.ToLower(names.item), strings.ToLower(names.described)+".String"
	case "python":
		r.Text = names.described + ".__str__"
	}
	return r
}
