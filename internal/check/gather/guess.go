package gather

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcpapp/internal/app"
	"mcpapp/internal/check/facts"
	"mcpapp/internal/diag"
	"mcpapp/internal/mcp/protocol"
	"mcpapp/internal/mcp/sample"
	"mcpapp/internal/project"
)

const (
	// maxGuesses bounds the guesses for a tool with a view, maxPlainGuesses those for any other, and maxAllGuesses those of a run.
	maxGuesses      = 6
	maxPlainGuesses = 3
	maxAllGuesses   = 300
	// maxExits is how often a server may exit on a guess before no more are made.
	maxExits = 3
)

var errExited = errors.New("the server exited")

// A search is the guessing of one tool's arguments. An answer that is an error, or is empty,
// says only that the guess was wrong, so it does not become a fact.
type search struct {
	tool  *facts.Tool
	tried []*planned
}

// A guessing is the searches of one run, which draw on each other's results.
type guessing struct {
	*gatherer
	today        time.Time
	calls, exits int
}

// guess calls each tool that may be called and has no result yet, and returns the calls that gave one.
// The reads come first, so that a write, which gets one try, can draw on all of them.
func (g *gatherer) guess(ctx context.Context, made []*planned) (found []*planned, err error) {
	var shown, plain, writes []*search
	for _, tool := range g.known.Tools {
		s := &search{tool: tool, tried: slices.DeleteFunc(slices.Clone(made), func(p *planned) bool { return p.Tool != tool })}
		switch {
		case g.Only, g.Server.Withholds(tool.Tool, app.Unasked) != nil:
		case len(s.tried) > 0 && (s.tried[0].from == app.Named || !s.tried[0].wasRefused() || !tool.Renders()):
		case tool.Writes():
			writes = append(writes, s)
		case tool.Renders():
			shown = append(shown, s)
		default:
			plain = append(plain, s)
		}
	}
	run := &guessing{gatherer: g, today: time.Now()}
	groups := append([][]*search{slices.Concat(shown, plain)}, slices.Collect(slices.Chunk(writes, 1))...)
	for _, searches := range groups {
		for round := run.nextRound(searches); len(round) > 0; round = run.nextRound(searches) {
			if err := run.play(ctx, round); err != nil {
				return nil, err
			}
			for _, p := range round {
				if p.isAnswer() {
					found = append(found, p)
					g.see(p)
				}
			}
		}
		for _, s := range searches {
			if s.tool.Unanswered == nil {
				s.tool.Unanswered = run.failure(s)
			}
		}
	}
	return found, nil
}

// isAnswer reports whether the outcome of a guess is a fact about the tool.
func (p *planned) isAnswer() bool {
	// Where the schema supplied the arguments, they are no guess.
	return p.err == nil && (p.Malformed != "" || sample.HasData(p.Result) || p.Tool.Writes() && len(p.missing) == 0)
}

func (s *search) isOver() bool {
	limit := maxPlainGuesses
	if s.tool.Writes() {
		limit = 1
	} else if s.tool.Renders() {
		limit = maxGuesses
	}
	return len(s.tried) >= limit || slices.ContainsFunc(s.tried, func(p *planned) bool { return p.isAnswer() || p.err != nil && !p.wasRefused() })
}

func (r *guessing) isSpent() bool { return r.calls >= maxAllGuesses || r.exits >= maxExits }

// nextRound returns the next guess of each search that goes on. One that would make up an ID waits
// for the others, whose results may hold a real one.
func (r *guessing) nextRound(searches []*search) (round []*planned) {
	next := map[*search]sample.Guess{}
	allBlind := true
	for _, s := range searches {
		if s.isOver() || r.isSpent() {
			continue
		}
		for _, guess := range sample.Guesses(s.tool.Tool, &r.seen, r.today) {
			if !slices.ContainsFunc(s.tried, func(p *planned) bool { return app.SameArguments(p.Arguments, guess.Arguments) }) {
				next[s], allBlind = guess, allBlind && guess.Blind
				break
			}
		}
	}
	for _, s := range searches {
		if guess, ok := next[s]; ok && guess.Blind == allBlind && !r.isSpent() {
			p := newPlanned(s.tool, project.Scenario{}, app.Unasked)
			p.Arguments, p.guessed = guess.Arguments, true
			s.tried, round, r.calls = append(s.tried, p), append(round, p), r.calls+1
		}
	}
	return round
}

// play makes a round of calls. If the server exits, it is started again, and each call
// that was cut off is made alone, to find the one that it cannot take.
func (r *guessing) play(ctx context.Context, round []*planned) error {
	if err := r.callAll(ctx, round); err != nil || r.Server.Err() == nil {
		return err
	}
	if err := r.Server.Restart(ctx); err != nil {
		return fmt.Errorf("starting the server again, after it exited: %w", err)
	}
	for _, p := range round {
		switch {
		case p.err == nil || p.wasRefused():
		case len(round) == 1:
			p.err, r.exits = errExited, r.exits+1
		case r.exits >= maxExits:
			p.err = errGaveUp
		default:
			if err := r.play(ctx, []*planned{p}); err != nil {
				return err
			}
		}
	}
	return nil
}

// failure says why a search gave no result.
func (r *guessing) failure(s *search) *diag.Obstacle {
	p := newPlanned(s.tool, project.Scenario{}, app.Unasked)
	if len(s.tried) == 0 {
		if r.isSpent() {
			return p.obstacle("it was not called, since the limit on guessed calls was reached")
		}
		return p.obstacle("it was not called, since no arguments were found that fit its inputSchema")
	}
	last := s.tried[len(s.tried)-1]
	switch {
	case errors.Is(last.err, errExited):
		return p.obstacle("the server exited on a guess at its arguments: " + protocol.Brief(string(last.Arguments)))
	case last.err != nil && !last.wasRefused(), last.Malformed != "":
		return last.failure()
	case len(p.missing) == 0:
		return s.tried[0].failure()
	}
	answer := s.tried[0].Result.Text()
	if err := s.tried[0].err; err != nil {
		answer = err.Error()
	}
	return p.obstacle("no guess at its arguments gave data: " + protocol.Brief(answer))
}
