package survey

import (
	"context"
	"slices"

	"github.com/playtree/playtree/id3/internal/choices"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/screen"
	"github.com/playtree/playtree/internal/timeline"
)

// lag proposes how many ticks late a log of frames writes its actions. A recorder writes each
// tick whole.
//
// A log that is written after the game has moved shows each action taking effect on its own
// row, as in a velocity. That would explain everything without any lag. Such inputs jump
// where the action changes, but so does a cause, such as seeing the player. They are effects
// only if earlier rows foresee the changes without them.
func (s *Survey) lag(ctx context.Context, g Guess) int {
	r := s.reading(g)
	p := choices.New(r.table, choices.Options{Endless: s.held})
	if !p.Frames || r.table.Results != nil && r.table.Started != nil {
		return 0
	}
	for _, j := range s.Usable {
		in := r.table.Inputs[j]
		if !slices.Contains(s.Kept, in.Name) && screen.JumpsWithActions(p, feature.Plain(in)) {
			s.effects = append(s.effects, j)
		}
	}
	if s.effects != nil {
		if lag, foreseen := s.look(ctx, g).lag(ctx); lag > 0 && foreseen {
			return lag
		}
		s.effects, r.searched = nil, false
	}
	lag, _ := s.look(ctx, g).lag(ctx)
	return lag
}

func (v *view) lag(ctx context.Context) (lag int, foreseen bool) {
	return v.sample.Lag(ctx, v.Play, slices.Concat(v.chosen.Base, v.chosen.Extra, v.past.Doings()))
}

// explainEnds finds the actions whose fixed length is the brain's doing, or the world's, and
// makes them endless. It reports whether there are any that are new.
func (v *view) explainEnds(ctx context.Context) (found bool) {
	p := v.Play
	if v.endsTried || v.Table.Started != nil {
		return false
	}
	v.endsTried = true
	common := slices.Concat(v.chosen.Base, v.chosen.Extra, v.past.OfInputs(v.inputs))
	for action, fixed := range p.Fixed {
		if !fixed {
			continue
		}
		// One step of a combo is no timer for the next. But what can be cut short, and
		// ends a set time after an attack began, is waiting for that to cool down.
		features := slices.Clone(common)
		for _, other := range v.past.Actions() {
			if n := p.Lengths[other]; n.Kind == timeline.Instant || n.Commit && !p.Lengths[action].Commit {
				features = append(features, v.past.SinceStart(other))
			}
		}
		if screen.EndsExplained(ctx, p, action, features) {
			v.ended, found = append(v.ended, action), true
		}
	}
	return found
}
