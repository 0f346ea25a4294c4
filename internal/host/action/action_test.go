package action

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestSpelling(t *testing.T) {
	for _, test := range []struct{ json, words string }{
		{`{"click":"Next"}`, `click "Next"`},
		{`{"click":{"role":"button","name":"Refund","within":"A-1002"}}`, `click "Refund" in "A-1002"`},
		{`{"hover":{"css":"rect","nth":2}}`, `point at rect (number 2)`},
		{`{"fill":"Filter","with":"A-10"}`, `fill "Filter" with "A-10"`},
		{`{"select":"Reason","option":"Damaged"}`, `select "Damaged" in "Reason"`},
		{`{"press":"Enter"}`, `press Enter`},
		{`{"host":{"theme":"dark"}}`, `switch the host to dark`},
	} {
		var a, again Action
		if err := json.Unmarshal([]byte(test.json), &a); err != nil {
			t.Fatal(err)
		}
		written, _ := json.Marshal(a)
		if json.Unmarshal(written, &again) != nil || !reflect.DeepEqual(a, again) || string(written) != test.json || a.String() != test.words {
			t.Errorf("%s is written %s, and said %q", test.json, written, a)
		}
	}
}
