package report

import (
	"mcpapp/internal/check/transcript"
	"mcpapp/internal/sys/term"
)

// WriteTranscript writes a run's steps, and then its findings as a report has them.
func WriteTranscript(out *term.Stream, t *transcript.Transcript) error {
	t.WriteSteps(out)
	r := &Report{Findings: t.Findings, Skipped: t.Skipped}
	writeFindings(out, r)
	writeGaps(out, r)
	if counts, worst := r.counts(); counts != "" {
		out.Printf("%s\n", out.Severe(worst, counts))
	} else {
		out.Printf("%s\n", out.Success("No problems found in these steps"))
	}
	return nil
}

// WriteTranscriptJSON writes all of a transcript.
func WriteTranscriptJSON(out *term.Stream, t *transcript.Transcript) error { return writeJSON(out, t) }
