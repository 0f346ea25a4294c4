package explore

import (
	"context"
	"slices"

	"mcpapp/internal/check/facts"
	"mcpapp/internal/check/rules"
	"mcpapp/internal/host/action"
	"mcpapp/internal/host/profile"
	"mcpapp/internal/host/record"
)

// maxShortenings bounds the mountings that are spent on the steps of one finding.
const maxShortenings = 5

// A shortening is the search for fewer steps that still show one finding.
type shortening struct {
	rules.Sighting
	job   *job
	known *facts.App
	hosts []*profile.Host
	best  *record.Run
}

// shorten adds a run to the jobs for each finding that fewer steps show as well. The rules then prefer that run.
func shorten(ctx context.Context, known *facts.App, jobs []*job, hosts []*profile.Host) error {
	owners := map[*record.Run]*job{}
	for _, j := range jobs {
		for _, run := range j.runs {
			if run.Variation == "" && run.Played == nil && len(run.Actions(len(run.Steps)-1)) > 1 {
				owners[run] = j
			}
		}
	}
	if len(owners) == 0 {
		return nil
	}
	var searches []*shortening
	for _, seen := range rules.Sightings(known.WithRuns(runsByView(jobs)), hosts) {
		// To see a hang again would cost most of the timeout.
		if j := owners[seen.Run]; j != nil && seen.Run.Steps[seen.Step].Breakdown != record.Hung {
			searches = append(searches, &shortening{Sighting: seen, job: j, known: known, hosts: hosts})
		}
	}
	err := each(ctx, searches, (*shortening).search)
	for _, s := range searches {
		if s.best != nil {
			s.job.runs, s.job.shortened = append(s.job.runs, s.best), append(s.job.shortened, s.best)
		}
	}
	return err
}

// search tries the last action alone, then the chain of choices that revealed it, and then leaves out one action at a time.
func (s *shortening) search(ctx context.Context) error {
	steps := s.Run.Actions(s.Step)
	if len(steps) < 2 {
		return nil
	}
	candidates := [][]action.Action{steps[len(steps)-1:], s.job.explorer.chainTo(steps[len(steps)-1])}
	for tries, kept := 0, 0; tries < maxShortenings && len(steps) > 1 && kept < len(steps)-1; {
		candidate, isRemoval := slices.Delete(slices.Clone(steps), kept, kept+1), len(candidates) == 0
		if !isRemoval {
			candidate, candidates = candidates[0], candidates[1:]
		}
		shows := false
		if isKnownToFail := isRemoval && len(candidate) == 1; len(candidate) > 0 && len(candidate) < len(steps) && !isKnownToFail {
			var err error
			if shows, err = s.shows(ctx, candidate); err != nil {
				return err
			}
			tries++
		}
		if shows {
			steps = candidate
		} else if isRemoval {
			kept++
		}
	}
	return nil
}

func (s *shortening) shows(ctx context.Context, steps []action.Action) (bool, error) {
	host := s.hosts[slices.IndexFunc(s.hosts, func(h *profile.Host) bool { return h.Name == s.Run.Host })]
	t := &trial{host: host, theme: s.Run.Theme, actions: steps}
	if err := s.job.try(ctx, t); err != nil || len(t.runs) == 0 {
		return false, err
	}
	run := t.runs[0]
	alone := s.known.WithRuns(map[*facts.View][]*record.Run{s.job.view: {run}})
	for _, seen := range rules.Sightings(alone, s.hosts, s.Rule) {
		if seen.Key == s.Key && len(run.Actions(seen.Step)) == len(steps) {
			s.best = run
			return true, nil
		}
	}
	return false, nil
}
