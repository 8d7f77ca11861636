package replay

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/timeline"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// playOf binds a brain to a log whose lines are separated by spaces.
func playOf(t *testing.T, text, log string, opts dataset.Options) *Play {
	brain := must(design.Parse("t.tree", []byte(text)))
	opts.Stdin, opts.Like = strings.NewReader(strings.Join(strings.Fields(log), "\n")), new(brain.Definition())
	return must(NewPlay(t.Context(), brain, must(dataset.Read(t.Context(), []string{"-"}, opts))))
}

// faults spells each step of a life: "." fits, "?" rests on a guess, "~" is a fault of the log, and "X" strays.
func faults(play *Play, life Stretch) (text string) {
	play.Design().NewFollower().Follow(life, func(s *Step) {
		switch {
		case s.Fault >= Overstayed:
			text += "X"
		case s.Fault != NoFault:
			text += "~"
		case s.Guessed:
			text += "?"
		default:
			text += "."
		}
	})
	return text
}

// recorded returns a log of x and an action for each second, on which each action starts.
func recorded(rows string) string {
	log := "dt,result,started,x,action "
	for row := range strings.FieldsSeq(rows) {
		log += "1,success,true," + row + " "
	}
	return log
}

func TestAPickedUpLifeHasUnknownMemory(t *testing.T) {
	const cooldown = "tree t:\n  if x > 0 and since(leap) > 3.5: leap\n  else: walk"
	for _, c := range []struct{ name, tree, rows, fresh, pickedUp string }{
		{"a timer may be running", cooldown, "1,walk 1,walk 1,leap 1,walk", "XX..", "???."},
		{"but not for longer than it lasts", cooldown, "0,walk 0,walk 0,walk 1,walk 1,walk", "...X.", "...X."},
		{"and is known once it starts", cooldown, "1,leap 1,walk 1,leap", "..X", "?.X"},
		{"a combo may be under way", "tree t:\n  jab\n  cross\n  hook", "0,hook 0,jab 0,hook", "X.X", "?.X"},
		{"an input is still evidence", cooldown, "0,leap", "X", "X"},
		{"a limit may be used up", "tree t:\n  limit 1: shout\n  fallback: walk", "0,walk", "X", "?"},
	} {
		play := playOf(t, "input x: integer\n"+c.tree, recorded(c.rows), dataset.Options{})
		rows := play.Stretches[0].Rows
		fresh, pickedUp := faults(play, Stretch{Rows: rows}), faults(play, Stretch{Rows: rows, PickedUp: true})
		if fresh != c.fresh || pickedUp != c.pickedUp {
			t.Errorf("%s: fresh %q and picked up %q, want %q and %q", c.name, fresh, pickedUp, c.fresh, c.pickedUp)
		}
	}
}

// However often play strays elsewhere, what an earlier action explains is no stray on a first row.
func TestWhatWasBeingDoneBeforeAGapIsUnknown(t *testing.T) {
	const tree = "input x: integer\ntree t:\n  if x == 0 or doing flee and x < 5: flee\n  else: walk"
	play := playOf(t, tree, recorded(strings.Repeat("3,flee ", 50)), dataset.Options{})
	var lives []Stretch
	for row := range int32(50) {
		lives = append(lives, Stretch{Rows: []int32{row}, PickedUp: true})
	}
	noisy := play.Model(play.Design().Program, Rates{Late: 0.1, Overstayed: 0.03, Missed: 0.3})
	if tally := noisy.Tally(t.Context(), lives); tally.Rows != 50 || tally.Strays() > 0 {
		t.Errorf("%v of %v rows stray", tally.Strays(), tally.Rows)
	}
}

func TestATimerMayHaveStartedInAGap(t *testing.T) {
	const tree = "input x: integer\ntree t:\n  if x > 0 and since(leap) > 3.5: leap\n  else: walk"
	log := "time,x,action "
	for row := range 40 {
		log += fmt.Sprintf("%.1f,%d,walk ", float64(row+row/20*100)/10, row/20)
	}
	play := playOf(t, tree, log, dataset.Options{})
	if len(play.Stretches) != 2 || faults(play, play.Stretches[1]) != strings.Repeat("?", 20) {
		t.Errorf("the last of %d lives is %q", len(play.Stretches), faults(play, play.Stretches[len(play.Stretches)-1]))
	}
}

func TestRejectedRowsFeedTimersAndAreNotJudged(t *testing.T) {
	const tree = "input x: integer\ntree t:\n  if since(leap) > 2.5: leap\n  else: walk"
	for rows, strays := range map[string]float64{
		"0,leap 1,walk 1,walk 1,leap":   0,
		"0,leap 1,leap 1,walk":          1, // the first leap counts, though it is not judged
		"0,dance 0,dance 1,walk 1,leap": 0, // after play that strays, the timer is unknown
	} {
		play := playOf(t, tree, recorded(rows), dataset.Options{Where: design.Filter("x == 1")})
		tally := play.Design().Tally(t.Context(), play.Stretches)
		if judged := float64(strings.Count(rows, "1,")); tally.Rows != judged || tally.Strays() != strays {
			t.Errorf("%s: %v strays in %v rows, want %v in %v", rows, tally.Strays(), tally.Rows, strays, judged)
		}
	}
}

func TestRoundingExcusesOnlyWhatItCan(t *testing.T) {
	const tree = "input x: number\ntree t:\n  if 10 * x < 5.02: near\n  else: far"
	play := playOf(t, tree, recorded("0.49,near 0.50,far 0.51,near 0.52,far"), dataset.Options{})
	if got := faults(play, play.Stretches[0]); got != ".~X." {
		t.Errorf("got %q", got)
	}
}

func TestAHeldActionIsNoPreviousAction(t *testing.T) {
	const tree = "input x: integer\ninput previous_action: optional stab | chase | rest\naction chase: held\n" +
		"tree t:\n  if x == 0: chase\n  elif previous_action == stab: rest\n  else: stab"
	play := playOf(t, tree, recorded("1,stab 0,chase 1,rest 1,stab"), dataset.Options{})
	if got := faults(play, play.Stretches[0]); got != "...." {
		t.Errorf("got %q", got)
	}
}

func TestTimingIsFoundByReplay(t *testing.T) {
	for _, want := range []timeline.Timing{{}, {Lag: 2}, {Period: 4}, {Lag: 1, Period: 4}} {
		log, actions, x := "time,x,action ", make([]string, want.Lag), 0
		for row, turn, action := 0, 0, "rest"; row < 3000; row++ {
			if row == turn {
				x, turn = 1-x, turn+9+row*row%29
			}
			if row%max(1, want.Period) == 0 {
				action = []string{"rest", "run"}[x]
			}
			actions = append(actions, action)
			log += fmt.Sprintf("%.2f,%d,%s ", float64(row)/20, x, actions[row])
		}
		play := playOf(t, "input x: integer\ntree t:\n  if x > 0: run\n  else: rest", log, dataset.Options{})
		if play.Timing != (Timing{Timing: want}) {
			t.Errorf("got %+v, want %+v", play.Timing, want)
		}
	}
}
