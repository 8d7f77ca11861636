package compare

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/unfold"
)

func TestWaysAreWhatATickAsks(t *testing.T) {
	var known, unknown int
	for seed := range uint64(2 * len(games)) {
		random := rand.New(rand.NewPCG(seed, 8))
		// A test with parts hides the way to all that follows it.
		text := strings.Replace(plainGrunt(), "hp < 20 and distance < melee", "hp < 20", 1)
		text = strings.Replace(text, "elif hit:", "elif hit and not night:", int(seed%2))
		r := must(replayBrain(t.Context(), parse(text), games[int(seed)%len(games)].play(parse(text), 1000, seed)))
		fixed := &r.program.Tests[random.IntN(len(r.program.Tests))]
		fixed.Fixed, fixed.Answer = true, random.IntN(2) == 0
		spared := random.Int32N(int32(len(r.program.Tests)))
		w := newWays(r.program, func(test int32) bool { return test != spared })
		f, slow := r.log.NewFollower(r.program), r.log.NewFollower(r.program)
		f.Follow(r.stretches, func(s *replay.Step) {
			if w.last[s.Spot] == unknownWay {
				unknown++
				return
			}
			known++
			slow.Load(s.Row)
			slow.Listen, slow.Asked = true, nil
			slow.Judge(s)
			var got, want []turning
			for at := w.last[s.Spot]; at != noTurning; at = w.turnings[at].before {
				got = append(got, turning{test: w.turnings[at].test, answer: w.turnings[at].answer})
			}
			for _, asked := range slices.Backward(slow.Asked) {
				turn := turning{test: asked.Test, answer: asked.Answer}
				if asked.Test != spared && !slices.Contains(want, turn) {
					want = append(want, turn)
				}
				flip := unfold.WhatIf{Knob: unfold.None, Test: asked.Test, Answer: !asked.Answer}
				quick := r.log.NewFollower(r.program)
				quick.Router, slow.Listen, slow.WhatIf = f.Router, false, flip
				if got, want := quick.JudgeIf(s, flip), slow.Judge(s); got != want {
					t.Fatalf("seed %d, row %d: %v gives %v, want %v", seed, s.Row, flip, got, want)
				}
			}
			if slow.WhatIf = unfold.AsItIs; !slices.Equal(got, want) {
				t.Fatalf("seed %d, row %d: the way is %v, want %v", seed, s.Row, got, want)
			}
		})
	}
	if known == 0 || unknown == 0 {
		t.Errorf("%d ways are known, and %d not", known, unknown)
	}
}
