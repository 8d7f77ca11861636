package id3

import (
	"math"

	"github.com/playtree/playtree/id3/internal/playback"
)

// shares holds the share of frames that each action takes up, by its code plus one, in a
// log and in a brain that is ticked along it with its own dice.
type shares struct{ brain, log []float64 }

// roll returns the shares of the finished brain, or none where the rows are not in order.
func (l *learned) roll() (s shares, err error) {
	p := l.found.Play
	if p == nil {
		return s, nil
	}
	brain, err := build(l.writer.def)
	if err != nil {
		return s, err
	}
	s = shares{make([]float64, len(p.Names)+1), make([]float64, len(p.Names)+1)}
	player, frames := playback.New(p, brain), 0.0
	for seed, rows := range l.ticked() {
		frames += float64(len(rows))
		player.Roll(rows, uint32(seed), func(row int32, t playback.Tick) {
			s.brain[t.Action+1]++
			s.log[p.Action(row)+1]++
		})
	}
	for i := range s.log {
		s.brain[i], s.log[i] = s.brain[i]/frames, s.log[i]/frames
	}
	return s, nil
}

// misspent returns the share of its time that the brain gives to other actions than the log does.
func (s shares) misspent() (share float64) {
	for i, logged := range s.log {
		share += math.Abs(s.brain[i]-logged) / 2
	}
	return share
}
