package secret

import "mcpapp/internal/diag"

// piece is the length of the shortest part of a secret that is masked.
const piece = 6

// A Mask hides secrets, even the part of one that is left when a message cuts it short. It holds their pieces.
type Mask map[string]bool

// Add makes the mask hide these secrets.
func (m Mask) Add(secrets []Secret) {
	for _, s := range secrets {
		for i := 0; i+piece <= len(s.Value); i++ {
			m[s.Value[i:i+piece]] = true
		}
	}
}

// Text returns a text of the same length, with stars for each known secret and any other that it holds whole.
func (m Mask) Text(text string) string {
	if m.Add(Find(text)); len(m) == 0 {
		return text
	}
	masked := []byte(text)
	for i := 0; i+piece <= len(text); i++ {
		if m[text[i:i+piece]] {
			copy(masked[i:], "******")
		}
	}
	return string(masked)
}

// Diagnostic masks each part of d that may repeat an app's own text.
func (m Mask) Diagnostic(d *diag.Diagnostic) {
	e := d.Excerpt
	line := m.Text(e.Before + e.Text + e.After)
	start, end := len(e.Before), len(e.Before)+len(e.Text)
	d.Excerpt = diag.Excerpt{Before: line[:start], Text: line[start:end], After: line[end:]}
	d.Message, d.Help, d.StepsText = m.Text(d.Message), m.Text(d.Help), m.Text(d.StepsText)
	d.Steps = HideInJSON(d.Steps, m.Text)
}
