package compare

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/world"
	"github.com/playtree/playtree/play"
	"github.com/playtree/playtree/runtime"
)

func readText(t *testing.T, text string, like *runtime.Brain) *dataset.Table {
	opts := dataset.Options{Stdin: strings.NewReader(text), Like: new(like.Definition())}
	return must(dataset.Read(t.Context(), []string{"-"}, opts))
}

// tankLog returns a raw log of a simulated tank among enemies that drift, come and go. Its
// numbers have two decimals, where the tank saw them all.
func tankLog(tank *runtime.Brain, seed uint64, frames int) string {
	const dt, turn = 0.05, 0.06
	var log bytes.Buffer
	rng, agent := rand.New(rand.NewPCG(seed, 3)), tank.NewAgent(1)
	var enemies []float64
	x, y, angle := 0.0, 0.0, 0.0
	for tick := range frames {
		if len(enemies) < 16 && rng.IntN(50) == 0 {
			enemies = append(enemies, x+10*rng.NormFloat64(), y+10*rng.NormFloat64(), 2*rng.NormFloat64(), 2*rng.NormFloat64())
		} else if len(enemies) > 0 && rng.IntN(60) == 0 {
			enemies = enemies[4:]
		}
		var things []string
		for e := range slices.Chunk(enemies, 4) {
			e[0], e[1] = e[0]+dt*e[2], e[1]+dt*e[3]
			things = append(things, fmt.Sprintf(`{"x":%.2f,"y":%.2f,"vx":%.2f,"vy":%.2f}`, e[0], e[1], e[2], e[3]))
		}
		in := runtime.Inputs{float64(tick), x, y, angle, 0}.AppendList(4, 4, enemies)
		action := tank.Tick(&agent, in, runtime.Success, dt).Action
		fmt.Fprintf(&log, `{"time":%.2f,"tick":%d,"me":{"x":%.2f,"y":%.2f,"angle":%.2f},"enemies":[%s],"action":%q}`+"\n",
			dt*float64(tick), tick, x, y, angle, strings.Join(things, ","), action)
		angle = math.Remainder(angle+map[string]float64{"turn_left": turn, "turn_right": -turn}[action], 2*math.Pi)
		if action == "advance" || action == "roam" {
			x, y = x+dt*math.Cos(angle), y+dt*math.Sin(angle)
		}
	}
	return log.String()
}

func TestChangesToTheTank(t *testing.T) {
	tank := exampleText(t, "tank.tree")
	inline := strings.ReplaceAll(edited(t, tank, "const lead = 0.5", ""), "lead *", "0.5 *")
	for _, c := range []struct{ text, from, to, want string }{
		{tank, "", "", ""},
		{tank, "cone = 0.1", "cone = 0.16", "cone is 0.1, in play 0.16"},
		{tank, "lead = 0.5", "lead = 0.8", "lead is 0.5, in play 0.8"},
		{tank, "lead = 0.5", "lead = 0", "lead is 0.5, in play 0,"},
		{inline, "0.5 *", "0.3 *", "the 0.5 in ahead_x and ahead_y is 0.3 in play"},
		{inline, "0.5 * target.vy", "1 * target.vy", "the 0.5 in ahead_y is 1 in play"},
		{tank, "tick, 13", "tick, 17", "the 13 behind the test mod(tick, 13) == 0 is 17 in play"},
		{tank, "> 0.45", "> 0.7", "since(fire) > 0.7"},
		{tank, "  elif aim > 0", "  elif aim > 2: reverse\n  elif aim > 0", "when aim >= 2"},
	} {
		designed, build := parse(c.text), parse(strings.ReplaceAll(c.text, c.from, c.to))
		log := readText(t, tankLog(build, 1, int(braintest.Seeds(1500, 3000))), designed)
		tuned := must(Tune(t.Context(), designed, log))
		found := append(lists.Map(tuned.Changes, func(c Change) Finding { return c.Finding }), tuned.Left...)
		if tuned.Suggestion != nil {
			found = append(found, *tuned.Suggestion)
		}
		found = slices.CompactFunc(found, func(a, b Finding) bool { return a.ID == b.ID })
		if len(found) != min(1, len(c.want)) || c.want != "" && !strings.Contains(found[0].Text, c.want) {
			t.Errorf("%q: got %q, want %q", c.to, found, c.want)
		}
		if len(tuned.Changes) > 0 && tuned.Brain.Hash() != build.Hash() {
			t.Errorf("%q is tuned to %+v", c.to, tuned.Changes)
		}
	}
}

// A cone that is too wide shows for a frame at a time, and each such frame could be a late one.
func TestAFrameThatMayBeLateIsStillNotForeseen(t *testing.T) {
	tank := edited(t, exampleText(t, "tank.tree"), "since(fire) > 0.45", "doing advance")
	designed, build := parse(tank), parse(edited(t, tank, "cone = 0.1", "cone = 0.16"))
	log := record(t, build, designed, func(r *runtime.Recorder) {
		must(must(world.Named("tank")).Run(t.Context(), build, world.Options{Decisions: 1000, Seed: 1, Recorder: r}))
	})
	right, row := 0.0, 0
	for prediction := range must(play.Predict(designed, log)) {
		if prediction.Likeliest().Action == log.Action.Text(row) {
			right++
		}
		row++
	}
	got, want := must(Evaluate(t.Context(), designed, log)).Accuracy, right/float64(log.Len())
	if math.Abs(got-want) > 0.005 {
		t.Errorf("the accuracy is %.3f, and row by row %.3f", got, want)
	}
}

func TestOneSlipInALongLogOfFewDecisionsIsNoFinding(t *testing.T) {
	brain := parse("input near: bool\ntree t:\n  if near: chase\n  else: wander\n")
	wander, chase := strings.Repeat("false,wander\n", 500), strings.Repeat("true,chase\n", 500)
	log := readText(t, "near,action\n"+wander+chase+wander+"false,reset\n"+wander, brain)
	if found := must(Audit(t.Context(), brain, log)); len(found.Findings) > 0 || found.Strayed != 1 {
		t.Errorf("%v strays, and the findings %q", found.Strayed, found.Findings)
	}
}

// Against an enemy that circles, a wider cone explains much of a shorter lead.
func TestAConeAndALeadAreTunedTogether(t *testing.T) {
	tank := exampleText(t, "tank.tree")
	designed, build := parse(tank), parse(edited(t, edited(t, tank, "= 0.1", "= 0.2"), "= 0.5", "= 0.25"))
	log := record(t, build, designed, func(r *runtime.Recorder) {
		must(must(world.Named("tank")).Run(t.Context(), build, world.Options{Decisions: 2000, Seed: 1, Recorder: r}))
	})
	if tuned := must(Tune(t.Context(), designed, log)); tuned.Brain.Hash() != build.Hash() {
		t.Errorf("changes %+v, suggestion %v", tuned.Changes, tuned.Suggestion)
	}
}

// frames returns a raw log of a brain whose one input says that the player is near. The game
// runs at 60 frames a second, and reports success on each.
func frames(brain *runtime.Brain, seed uint64, count int) string {
	var log bytes.Buffer
	log.WriteString("time,near,action\n")
	rng, agent, near := rand.New(rand.NewPCG(seed, 4)), brain.NewAgent(uint32(seed)), 0
	for frame := range count {
		if rng.IntN([]int{600, 100}[near]) == 0 {
			near = 1 - near
		}
		step := brain.Tick(&agent, runtime.Inputs{float64(near)}, runtime.Success, 1.0/60)
		fmt.Fprintf(&log, "%.3f,%d,%s\n", float64(frame)/60, near, step.Action)
	}
	return log.String()
}

func TestRatesAndLengthsInRawFrames(t *testing.T) {
	const shot = "tree t:\n  if near: chase\n  else:\n    random:\n      499: walk\n      1: shoot\n"
	const held = "action walk: held\ntree t:\n  if near: chase\n  else:\n    random:\n      499:\n        timeout 0.015: walk\n      1: shoot\n"
	const turn = "tree t:\n  if near: chase\n  else:\n    repeat 100..250: walk\n    turn\n"
	const swing = "action slash: lasts 0.5\naction kick: lasts 0.3\ntree t:\n  if near: chase\n  else:\n    slash\n    kick\n"
	for _, c := range []struct {
		text, from, to string
		frames         int
		want           string
	}{
		{shot, "499", "749", 90_000, "shoot has odds of 1 in 500, in play 1 in 6"},
		{held, "499", "332", 90_000, "shoot has odds of 1 in 500, in play 1 in 3"},
		{turn, "100..250", "75..190", 20_000, "100 to 250 rounds, in play"},
		{turn, "100..250", "150..375", 30_000, "100 to 250 rounds, in play"},
		{turn, "100..250", "100..160", 20_000, "in play 100 to 160 rounds"},
		{swing, "0.5", "0.7", 6000, "slash lasts 0.5 s, in play 0.7 s"},
		{swing, "0.3", "0.2", 6000, "kick lasts 0.3 s, in play 0.2 s"},
	} {
		designed := parse("input near: bool\n" + c.text)
		found := must(Audit(t.Context(), designed, readText(t, frames(designed, 1, c.frames/int(braintest.Seeds(6, 3))), designed))).Findings
		if len(found) > 0 {
			t.Errorf("%s gives %q on its own play", c.text, found)
		}
		build := parse("input near: bool\n" + edited(t, c.text, c.from, c.to))
		found = must(Audit(t.Context(), designed, readText(t, frames(build, 2, c.frames), designed))).Findings
		if len(found) != 1 || !strings.Contains(found[0].Text, c.want) {
			t.Errorf("%s: got %q, want %q", c.to, found, c.want)
		}
	}
}
