package explore

// This file completes the pictures of a run. No rule judges what is mounted here, so pictures change no finding.

import (
	"cmp"
	"context"
	"slices"

	"mcpapp/internal/check/gallery"
	"mcpapp/internal/host/driver"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// wideWidth is that of a chat on a desktop, in CSS pixels.
const wideWidth = 760

var themes = []string{"light", "dark"}

// portray tells the album of each job's first screens, and gives each step a picture.
func portray(ctx context.Context, jobs []*job, album *gallery.Album) error {
	if album == nil {
		return nil
	}
	if err := each(ctx, jobs, (*job).pictureShortened); err != nil {
		return err
	}
	var portraits []*portrait
	for _, j := range jobs {
		sharePictures(j.runs)
		if j.options.Old {
			continue
		}
		for _, narrow := range j.plainLoads() {
			portraits = append(portraits, &portrait{job: j, narrow: narrow})
		}
	}
	if err := each(ctx, portraits, (*portrait).widen); err != nil {
		return err
	}
	for _, j := range jobs {
		sitting := gallery.Sitting{Call: j.call}
		for _, p := range portraits {
			if p.job == j {
				sitting.Narrow, sitting.Wide = append(sitting.Narrow, p.narrow), append(sitting.Wide, p.wide...)
			}
		}
		album.AddSitting(j.view, sitting)
	}
	return nil
}

// pictureShortened plays each shortened run again for its pictures. The search takes none, since most of its tries fail.
func (j *job) pictureShortened(ctx context.Context) error {
	for n, run := range j.shortened {
		t := &trial{name: numbered("steps", n+1), host: j.hostOf(run), theme: run.Theme, actions: run.Actions(len(run.Steps) - 1)}
		if err := j.try(ctx, t); err != nil || len(t.runs) == 0 {
			return err
		}
		for i := range min(len(run.Steps), len(t.runs[0].Steps)) {
			run.Steps[i].Screenshot = t.runs[0].Steps[i].Screenshot
		}
	}
	return nil
}

func (j *job) hostOf(run *record.Run) *profile.Host {
	return j.options.Hosts[slices.IndexFunc(j.options.Hosts, func(h *profile.Host) bool { return h.Name == run.Host })]
}

// A portrait is a job's first screen in one theme.
type portrait struct {
	job    *job
	narrow *record.Run
	wide   []*record.Run // one, or none if the view does not start
}

// widen mounts the view again as it was in the narrow frame. To resize would wrong a view that measures once.
func (p *portrait) widen(ctx context.Context) error {
	j, narrow := p.job, p.narrow
	if !narrow.Handshake.Complete() || brokeDown(narrow.Steps[:1]) {
		return nil
	}
	t := &trial{name: narrow.Theme + "-wide", host: j.hostOf(narrow), theme: narrow.Theme, isCut: narrow.Variation == record.FewerRows}
	options := j.mountOptions(t)
	options.Width, options.Answer = wideWidth, newAnswerer(j, t).answer
	return j.tabs.with(ctx, func(tab *driver.Tab) error {
		j.options.Progress(j.view.Name() + ": " + t.name)
		view, err := tab.Mount(ctx, options, j.screenshot(t.name))
		if err == nil {
			p.wide = []*record.Run{view.Record()}
		}
		return err
	})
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
