package explore

// This file completes the pictures of a run. No rule judges what is mounted here, so pictures change no finding.

import (
	"cmp"
	"context"
	"slices"

	"mcpapp/internal/check/gallery"
	"mcpapp/internal/host/record"
)

var themes = []string{"light", "dark"}

// portray tells the album of each job's first screens, and gives each step a picture.
func portray(ctx context.Context, jobs []*job, album *gallery.Album) error {
	if album == nil {
		return nil
	}
	for _, j := range jobs {
		sharePictures(j.runs)
		album.AddSitting(j.view, gallery.Sitting{Call: j.call, Narrow: j.plainLoads()})
	}
	return nil
}

// plainLoads returns the first run in each theme that had the job's own result, in the host where it worked if any.
func (j *job) plainLoads() (loads []*record.Run) {
	for _, theme := range themes {
		i := slices.IndexFunc(j.runs, func(run *record.Run) bool {
			isPlain := run.Variation == "" || run.Variation == record.FewerRows
			return isPlain && run.Theme == theme && (j.host == nil || run.Host == j.host.Name) && len(run.Steps) > 0
		})
		if i >= 0 {
			loads = append(loads, j.runs[i])
		}
	}
	return loads
}

// sharePictures gives each step that has no picture that of a screen which looks the same. Failing that it
// takes the last one of its run, since a view that has hung or navigated away cannot be pictured.
func sharePictures(runs []*record.Run) {
	type look struct {
		theme, digest string
		width         int
	}
	lookOf := func(s *record.Screen) look { return look{s.Theme, s.Look, s.Width} }
	files := map[look]string{}
	for _, run := range runs {
		for _, step := range run.Steps {
			if step.Screen != nil && files[lookOf(step.Screen)] == "" {
				files[lookOf(step.Screen)] = step.Screenshot
			}
		}
	}
	for _, run := range runs {
		last := ""
		for i := range run.Steps {
			step := &run.Steps[i]
			if step.Screenshot == "" && step.Screen != nil {
				step.Screenshot = files[lookOf(step.Screen)]
			}
			step.Screenshot = cmp.Or(step.Screenshot, last)
			last = step.Screenshot
		}
	}
}
