package lint

import (
	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/gallery"
)

// addGallery gives a report what its HTML form shows, if that is wanted.
func (j *job) addGallery(r *Report, known *facts.App) {
	if !j.Gallery {
		return
	}
	r.Gallery = gallery.New(known, r.Findings, j.album, j.settings.Hosts(), app.Redactor(j.project.Server))
	if j.Screenshots == "" { // the other forms name only pictures that are files
		for i := range r.Findings {
			r.Findings[i].Screenshot = ""
		}
	}
}
