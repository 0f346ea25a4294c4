package values

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"
)

func read(t testing.TB, text string) *Data {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return Read(value)
}

func shown(page, screen string, d *Data) (texts []string) {
	for _, v := range NewPage(page).Screen(strings.Split(screen, "\n")).Shows(d) {
		texts = append(texts, v.Text)
	}
	return texts
}

func TestShows(t *testing.T) {
	for _, c := range []struct{ data, screen, page, want string }{
		{data: `"Casa Almendra"`, screen: "At CASA-ALMENDRA now", want: "CASA-ALMENDRA"},
		{data: `"Ana"`, screen: "Banana"},
		{data: `["Casa Almendra", "Almendra"]`, screen: "Casa Almendra", want: "Casa Almendra"},
		{data: `"Details"`, screen: "Details", page: "<h2>Details</h2>"},
		{data: `"Ana"`, screen: "Ana", page: "banana()", want: "Ana"},
		{data: `["true", "ok", "Error"]`, screen: "true ok Error"},
		{data: `"12A"`, screen: "Seat 12A", want: "12A"},
		{data: `"東京"`, screen: "今日の東京は晴れ", want: "東京"},
		{data: `"{\"a\": [\"Estrela\"]}"`, screen: "Estrela", want: "Estrela"},
		{data: `"Estrela,Mouraria\nGraça,Baixa"`, screen: "Mouraria\nGraça", want: "Mouraria|Graça"},
		{data: `"Prices climb sharply once the season opens"`, screen: "Prices climb sharply once th…", want: "Prices climb sharply once"},
		{data: `{"i18n": {"title": "Unterkünfte"}}`, screen: "Unterkünfte"},
		{data: `{"labels": ["Estrela"]}`, screen: "Estrela", want: "Estrela"},

		{data: `1215`, screen: "1,215 open", want: "1,215"},
		{data: `2057`, screen: "2,057", want: "2,057"},
		{data: `1215.5`, screen: "1.215,50 €", want: "1.215,50"},
		{data: `112500`, screen: "112\u202f500 €", want: "112\u202f500"},
		{data: `1234567`, screen: "12,34,567\n1.2M", want: "12,34,567|1.2M"},
		{data: `0.643`, screen: "64.3%", want: "64.3%"},
		{data: `-4.7`, screen: "down 4.7", want: "4.7"},
		{data: `2147483648`, screen: "2.0 GB of 8 GB", want: "2.0 GB"},
		{data: `"Average: 61.2%"`, screen: "61"},
		{data: `17`, screen: "17 people", want: "17"},
		{data: `{"freeSeats": 3}`, screen: "3 seats left", want: "3"},
		{data: `{"version": 3, "pageSize": 20, "limit": 100, "year": 2026}`, screen: "3 of 20, 100% in 2026"},
		{data: `"2026-03-09T14:37:00Z"`, screen: "14:37"},
		{data: `{"applicants": {"job-1": 7}}`, screen: "7 applicants", want: "7"},
		{data: `{"months": 12}`, screen: "Over 12 months: 3 jobs", page: `"Over 12 months: " + count`},
		{data: `{"months": 12}`, screen: "Over 12 months", page: `"Over " + months + " months"; pad(12)`, want: "12"},
		{data: `365`, screen: "Open 365 days a year", page: "<p>Open 365 days a year</p>"},
	} {
		if got := strings.Join(shown(c.page, c.screen, read(t, c.data)), "|"); got != c.want {
			t.Errorf("%q shows %q of %s, want %q", c.screen, got, c.data, c.want)
		}
	}
}

func TestTells(t *testing.T) {
	for _, c := range []struct {
		data, text string
		want       bool
	}{
		{`{"first": "casa", "last": "almendra"}`, "Casa Almendra", true},
		{`"Casa Almendra"`, "Casa Brumal", false},
		{`"Picked from 1215 openings"`, "1,215", true},
		{`98000`, "€98k a year", true},
		{`98000`, "€99k a year", false},
		{`[{"pay": 1234}, {"pay": 4321}]`, "5,555", true},
		{`"168.60000000000002 kg"`, "168.60000000000002", true},
		{`[1234, 4321]`, "2,777.50", true},
		{`[{"pay": 1234}, {"tax": 4321}]`, "5,555", false},
		{`112500`, "112 500", true},
		{`1999`, "$19.99", true},
		{`0.875`, "88%", true},
		{`"2026-03-09"`, "Monday, 9 March 2026", true},
		{`"2026-03-09"`, "9. März 2026", true},
		{`"2026-03-09"`, "19 March 2026", false},
		{`{"jobs": [1, 1, 1]}`, "3 jobs", true},
		{`{"temperature": 22}`, "22°C", true},
		{`{"free": 17}`, "17 seats free", true},
		{`{"free": 17}`, "17 seats were just taken", false},
		{`"Coach 17"`, "17 seats", false},
		{`{"order": 42}`, "Order 42 refunded", false},
	} {
		if got := read(t, c.data).Tells(Value{Text: c.text}); got != c.want {
			t.Errorf("%s tells %q: %v, want %v", c.data, c.text, got, c.want)
		}
	}
}

func TestRecords(t *testing.T) {
	d := read(t, `[{"name": "Casa", "area": "Baixa"}, {"name": "Quinta", "area": "Baixa"}]`)
	var got []Record
	for _, v := range NewPage("").Screen([]string{"Quinta in Baixa"}).Shows(d) {
		got = append(got, v.Record)
	}
	if want := []Record{{"0", 1}, {Index: -1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestANumberIsToldInAnyLocale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := float64(rapid.Int64Range(0, 1e12).Draw(t, "cents")) / 100
		locale := rapid.SampledFrom([]string{"en", "de", "fr", "de-CH", "en-IN", "sv"}).Draw(t, "locale")
		format := fmt.Sprintf("%%.%df", rapid.IntRange(0, 2).Draw(t, "places"))
		if text := message.NewPrinter(language.MustParse(locale)).Sprintf(format, value); !Read(value).Tells(Value{Text: text}) {
			t.Fatalf("%v does not tell %q", value, text)
		}
	})
}

// FuzzShows checks that what is found is on the screen, and that data tells whatever words are found of it.
func FuzzShows(f *testing.F) {
	f.Add("Casa Almendra, 1,240.50 euros: 87%", "CASA ALMENDRA 1 240,5")
	f.Add(`{"a": ["東京", 1e400]}`, "東京…")
	f.Add("İ,\xff,é", "İ \xff ...")
	f.Fuzz(func(t *testing.T, data, line string) {
		d := Read(data)
		for _, v := range NewPage("").Screen([]string{line}).Shows(d) {
			if v.Text == "" || !strings.Contains(line, v.Text) {
				t.Errorf("%q is not in %q", v.Text, line)
			}
			if !strings.ContainsAny(v.Text, "0123456789") && !d.Tells(v) {
				t.Errorf("%q does not tell its own %q", data, v.Text)
			}
		}
	})
}
