package suggest

import "testing"

func TestNearest(t *testing.T) {
	candidates := []string{"views", "server", "connectDomains", "resourceDomains", "out", "uri"}
	for word, want := range map[string]string{
		"veiws":           "views",
		"servers":         "server",
		"connect_domains": "connectDomains",
		"RESOURCEDOMAIN":  "resourceDomains",
		"url":             "uri",
		"plugins":         "",
		"in":              "",
	} {
		if got, ok := Nearest(word, candidates); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
