package id3_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/bots"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// logOf writes frames as their game would, and reads them back.
func logOf(t *testing.T, format bots.Format, frames []bots.Frame) *dataset.Table {
	t.Helper()
	var text bytes.Buffer
	if err := format.Write(&text, frames); err != nil {
		t.Fatal(err)
	}
	return readText(t, text.String(), dataset.Options{})
}

func pilotOf(t *testing.T, r *id3.Result, format bots.Format, lasts map[string]float64) *bots.Pilot {
	t.Helper()
	pilot, err := bots.NewPilot(r.Brain, format, lasts)
	if err != nil {
		t.Fatal(err)
	}
	return pilot
}

func TestBotsComeBackFromTheirFrames(t *testing.T) {
	t.Parallel()
	for _, bot := range slices.Concat(bots.Practice, bots.Unseen) {
		t.Run(bot.Name, func(t *testing.T) {
			result := train(t, logOf(t, bot.Format, bot.Play(40_000, 3)), id3.Options{})
			a := pilotOf(t, result, bot.Format, bot.Lasts).Shadow(bot.Play(30_000, 4))
			if result.Leaves > bot.Leaves+2 || a.Frames < 0.995 || a.Recall < 0.95 || result.Lag != bot.Late ||
				result.Delay != 0 {
				t.Errorf("%+v, with lag %d and delay %v: %s", a, result.Lag, result.Delay, rules(result))
			}
		})
	}
}

func TestPlainTestsOnlyTheLogsColumns(t *testing.T) {
	miner := bots.Named("miner")
	result := train(t, logOf(t, miner.Format, miner.Play(3000, 1)), id3.Options{Plain: true})
	if def := result.Brain.Definition(); def.Lets != nil || result.Lag != 0 || result.Leaves <= miner.Leaves+2 {
		t.Errorf("lag %d: %s", result.Lag, rules(result))
	}
}

func TestALearnedRaiderPlaysAsTheWrittenOne(t *testing.T) {
	t.Parallel()
	arena := bots.NewArena(20)
	var frames []bots.Frame
	arena.Play(bots.Raider, 30, 2, func(f bots.Frame) { frames = append(frames, f) })
	result := train(t, logOf(t, arena.Format, frames), id3.Options{})
	pilot, written := pilotOf(t, result, arena.Format, bots.ArenaLasts), arena.Play(bots.Raider, 400, 3, nil)
	for _, pilot.Endless = range []runtime.Result{runtime.Running, runtime.Success} {
		learned := arena.Play(pilot.NewMind, 400, 3, nil)
		for action, share := range written.Shares {
			if math.Abs(learned.Shares[action]-share) > 0.02 || math.Abs(learned.WinRate-written.WinRate) > 0.07 {
				t.Fatalf("told %v, it plays %v, not %v: %s", pilot.Endless, learned, written, rules(result))
			}
		}
	}
}

func TestALearnedPersonIsAsSlowAndHoldsButtonsAsLong(t *testing.T) {
	t.Parallel()
	for _, person := range bots.People[2:5] {
		var frames []bots.Frame
		bots.Rally{FPS: 30}.Play(person.NewMind, 16, 2, func(f bots.Frame) { frames = append(frames, f) })
		result := train(t, logOf(t, bots.RallyFormat, frames), id3.Options{})
		if math.Abs(result.Delay-person.Delay) > 0.051 {
			t.Errorf("%s: a delay of %v, not %v", person.Name, result.Delay, person.Delay)
		}
		pilot, own := pilotOf(t, result, bots.RallyFormat, nil), bots.Rally{FPS: 30}.Play(person.NewMind, 20, 3, nil)
		for fps, endless := range map[int]runtime.Result{20: runtime.Success, 144: runtime.Running} {
			pilot.Endless = endless
			learned := bots.Rally{FPS: fps}.Play(func(seed uint64) bots.Mind {
				return bots.Delayed(result.Delay, pilot.NewMind(seed))
			}, 20, 3, nil)
			if ratio := learned.Changes / own.Changes; ratio > 1.5 || ratio < 1/1.5 {
				t.Errorf("%s at %d frames a second: %.2f changes a second, not %.2f", person.Name, fps, learned.Changes,
					own.Changes)
			}
		}
	}
}

// Its actions trail what it sees, as a person's do. But each answers the very frame on which it begins.
func TestABotThatThinksNowAndThenHasNoDelay(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"paddle", "duelist", "wolf", "trader"} {
		bot, random := bots.Named(name), rand.New(rand.NewPCG(1, 1))
		frames := bot.Play(8000, 1)
		for i := 1; i < len(frames); i++ {
			if frames[i].Episode == frames[i-1].Episode && random.Float64() > frames[i].Dt/0.25 {
				frames[i].Action = frames[i-1].Action
			}
		}
		if result := train(t, logOf(t, bot.Format, frames), id3.Options{}); result.Lag != 0 {
			t.Errorf("%s: a lag of %d", name, result.Lag)
		}
	}
}

// textOf writes a log with a header, and the lines that row gives until there are enough.
func textOf(header string, rows int, row func(random *rand.Rand) []string) string {
	lines, random := []string{header}, rand.New(rand.NewPCG(1, 2))
	for len(lines) <= rows {
		lines = append(lines, row(random)...)
	}
	return strings.Join(lines, " / ")
}

func TestOneValueIsComparedWithALikeOne(t *testing.T) {
	text := textOf("ball_x,paddle_x,action", 300, func(random *rand.Rand) []string {
		ball, paddle := 2*random.IntN(100), 2*random.IntN(100)+1
		return []string{fmt.Sprintf("%d,%d,%s", ball, paddle,
			map[bool]string{true: "left", false: "right"}[ball < paddle])}
	})
	got := rules(train(t, readText(t, text, dataset.Options{}), id3.Options{}))
	if got != "if paddle_x < ball_x: right / else: left" && got != "if paddle_x >= ball_x: left / else: right" {
		t.Error(got)
	}
}

func TestDiceHaveTheOddsOfChoicesAndNotOfFrames(t *testing.T) {
	text := textOf("hp,distance,action", 10_000, func(random *rand.Rand) []string {
		hp, distance := random.IntN(60), random.IntN(15)
		action, frames := "stab", 5
		switch {
		case hp < 20:
			action, frames = "flee", 8
		case distance >= 4 && random.IntN(4) == 0:
			action, frames = "taunt", 30
		case distance >= 4:
			action, frames = "run", 10
		}
		return slices.Repeat([]string{fmt.Sprintf("%d,%d,%s", hp, distance, action)}, frames)
	})
	got := rules(train(t, readText(t, text, dataset.Options{}), id3.Options{}))
	if got != "if hp < 20: flee / elif distance < 4: stab / else: / random: / 75: run / 25: taunt" {
		t.Error(got)
	}
}

func TestAComboIsFoundInBareFrames(t *testing.T) {
	frame := 0
	text := textOf("time,dist,action", 8000, func(random *rand.Rand) (lines []string) {
		dist := float64(random.IntN(60)) / 10
		actions := slices.Repeat([]string{"chase"}, 3+random.IntN(30))
		if dist < 2 {
			actions = slices.Repeat([]string{"slash1", "slash2", "slash3"}, 12)
			slices.Sort(actions)
		}
		for _, action := range actions {
			frame++
			lines = append(lines, fmt.Sprintf("%.3f,%.1f,%s", float64(frame)/60, dist, action))
		}
		return lines
	})
	got := rules(train(t, readText(t, text, dataset.Options{}), id3.Options{}))
	if got != "if dist < 2: / sequence: / slash1 / slash2 / slash3 / else: chase" {
		t.Error(got)
	}
}

func TestTwoUnbrokenRunsVouchForNothing(t *testing.T) {
	row := 0
	text := textOf("fuel,height,action", 200, func(random *rand.Rand) []string {
		row++
		action := map[bool]string{true: "glide", false: "climb"}[row < 90]
		return []string{fmt.Sprintf("%.2f,%.2f,%s", 50-float64(row)/7, float64(row)/3+random.Float64()/9, action)}
	})
	if r := train(t, readText(t, text, dataset.Options{}), id3.Options{}); !hasNote(r, "vouch for nothing") {
		t.Errorf("held out %s, with the notes %v", r.Validation.Text, r.Notes)
	}
}

func TestButtonsHeldAtRandomGiveDiceAndNoDelay(t *testing.T) {
	frame := 0
	text := textOf("time,x,action", 900, func(random *rand.Rand) (lines []string) {
		button := []string{"north", "south", "east", "west"}[random.IntN(4)]
		for range 10 + random.IntN(40) {
			frame++
			lines = append(lines, fmt.Sprintf("%.3f,%d,%s", float64(frame)/60, random.IntN(100), button))
		}
		return lines
	})
	if r := train(t, readText(t, text, dataset.Options{}), id3.Options{}); r.Leaves != 1 || r.Delay != 0 || r.Lag != 0 {
		t.Errorf("lag %d: %s", r.Lag, rules(r))
	}
}

// Each turn of a card game takes a card and plays one, so the actions look like the steps of a combo.
func TestTurnsThatAlternateAreLearnedAsWellAsWithPlain(t *testing.T) {
	turn := 0
	text := textOf("episode,cards,top,points,action", 500, func(random *rand.Rand) []string {
		top, points := 1+random.IntN(13), random.IntN(40)
		take := map[bool]string{true: "take_top", false: "draw"}[top > 8 != (random.IntN(30) == 0)]
		turn++
		return []string{
			fmt.Sprintf("%d,7,%d,%d,%s", turn/12, top, random.IntN(40), take),
			fmt.Sprintf("%d,8,%d,%d,%s", turn/12, 1+random.IntN(13), points,
				pick(random, min(float64(points/30), 1), "lay", "discard")),
		}
	})
	log := readText(t, text, dataset.Options{})
	if rich, plain := train(t, log, id3.Options{}), train(t, log,
		id3.Options{Plain: true}); rich.Accuracy < plain.Accuracy-0.005 {
		t.Errorf("%v held out, and %v with Plain: %s", rich.Accuracy, plain.Accuracy, rules(rich))
	}
}

func TestABrainThatNeverStartsAnActionIsNotExact(t *testing.T) {
	frame, spell := 0, 0
	text := textOf("time,near,action", 12_000, func(random *rand.Rand) (lines []string) {
		spell++
		near := spell%2 == 0
		action := map[bool]string{true: "bite", false: "walk"}[near]
		if spell%301 == 0 { // for a reason that the log lacks
			action = "howl"
		}
		for range 3 + random.IntN(9) {
			frame++
			lines = append(lines, fmt.Sprintf("%.2f,%v,%s", float64(frame)/20, near, action))
		}
		return lines
	})
	if r := train(t, readText(t, text, dataset.Options{}), id3.Options{}); r.Verdict.Kind != id3.VerdictMissing {
		t.Errorf("%s %s", r.Verdict.Text, rules(r))
	}
}

// The game draws four frames for each thought, and its logger may also be a thought late.
func TestAGameThatThinksOnEveryFourthFrameIsLearnedFromThoseFrames(t *testing.T) {
	t.Parallel()
	const period = 4
	for _, lag := range []int{0, period} {
		frame, x, thoughts := 0, 0.0, slices.Repeat([]string{"left"}, lag)
		action := "left"
		text := textOf("time,x,action", 6000, func(random *rand.Rand) []string {
			if x = math.Round(100*(0.9*x+random.NormFloat64())) / 100; frame%period == 0 {
				action = map[bool]string{true: "left", false: "right"}[x < 1]
			}
			thoughts, frame = append(thoughts, action), frame+1
			return []string{fmt.Sprintf("%.2f,%v,%s", 0.02*float64(frame), x, thoughts[frame-1])}
		})
		r := train(t, readText(t, text, dataset.Options{}), id3.Options{})
		if r.Period != period || r.Lag != lag || r.Leaves != 2 || r.Verdict.Kind != id3.VerdictExact {
			t.Errorf("lag %d: period %d, lag %d, %s: %s", lag, r.Period, r.Lag, r.Verdict.Text, rules(r))
		}
	}
}

// No search would find these: one is a product, and the other the time since a test of it.
func TestTheLetsOfALikeBrainMayBeTested(t *testing.T) {
	t.Parallel()
	like := braintest.Parse(t, `input a: number
input b: number
let power = a * b
let calm = since(power > 6)
tree t:
  if power < 1 or calm > 1: rest
  else: work
`)
	frame, last, a, b := 0, -100, 0.0, 0.0
	text := textOf("time,a,b,action", 6000, func(random *rand.Rand) []string {
		if frame++; frame%3 == 1 || random.IntN(2) == 0 {
			a, b = float64(random.IntN(300))/100, float64(random.IntN(300))/100
		}
		if a*b > 6 {
			last = frame
		}
		action := "rest"
		if a*b >= 2 {
			action = map[bool]string{true: "work", false: "watch"}[frame-last > 10]
		}
		return []string{fmt.Sprintf("%.2f,%v,%v,%s", 0.05*float64(frame), a, b, action)}
	})
	r := train(t, readText(t, text, dataset.Options{Like: new(like.Definition())}), id3.Options{Like: like})
	if got := rules(r); r.Leaves != 3 || !strings.Contains(got, "power < 2") || !strings.Contains(got, "calm") {
		t.Errorf("%s: %s", r.Verdict.Text, got)
	}
}

// Two or three minutes of play have only a few dozen changes of action.
func TestAShortLogOfFramesGivesItsDistance(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../data/raider_frames.csv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	for _, rows := range []int{2500, 5000} {
		r := train(t, readText(t, strings.Join(lines[:rows], " / "), dataset.Options{}), id3.Options{})
		if !strings.Contains(rules(r), "distance") || r.Accuracy < 0.7 {
			t.Errorf("%d rows give an accuracy of %v: %s", rows, r.Accuracy, rules(r))
		}
	}
}
