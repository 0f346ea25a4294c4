package rules

import (
	"testing"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/host/record"
)

func TestReportCapsWhatOnlyMadeUpDataShowed(t *testing.T) {
	served, sample := record.Origin{Data: record.FromServer}, record.Origin{Data: record.FromSample}
	varied := record.Origin{Data: record.FromServer, Variation: record.ErrorResult}
	for name, test := range map[string]struct {
		seenWith       []record.Origin
		reported, want diag.Severity
	}{
		"the server's data":           {[]record.Origin{served}, diag.Error, diag.Error},
		"a person's doing":            {[]record.Origin{{}}, diag.Error, diag.Error},
		"a sample":                    {[]record.Origin{sample}, diag.Error, diag.Warning},
		"a variation":                 {[]record.Origin{varied}, diag.Error, diag.Warning},
		"a sample, then the server's": {[]record.Origin{sample, served}, diag.Error, diag.Error},
		"the server's, then a sample": {[]record.Origin{served, sample}, diag.Error, diag.Error},
		"a note":                      {[]record.Origin{sample}, diag.Note, diag.Note},
	} {
		rule := &Rule{Name: "any", Severity: test.reported, Check: func(p *Pass) {
			for _, origin := range test.seenWith {
				p.ReportAt(stepOf(&record.Run{Origin: origin, Handshake: record.Handshake{Initialized: true}, Steps: []record.Step{{}}}, 0), Finding{Message: "it broke"})
			}
		}}
		if got := check(new(facts.App), Settings{}, []*Rule{rule}).Findings; len(got) != 1 || got[0].Severity != test.want {
			t.Errorf("%s: got %v, want one %s", name, got, test.want)
		}
	}
}
