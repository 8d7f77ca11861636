package dataset

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/loggers"
	"github.com/playtree/playtree/internal/text/cell"
)

func saveAndRead(t *testing.T, files []string, opts Options) *Table {
	t.Helper()
	dir := t.TempDir()
	for i, text := range files {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("part%d.csv", i)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return mustRead(t, opts, dir)
}

// spellLives gives each life's rows and seconds as a line, in an order that depends on neither.
func spellLives(t *Table) []string {
	var lines []string
	for _, life := range t.Lives() {
		var line strings.Builder
		fmt.Fprint(&line, life.PickedUp)
		for i, row := range life.Rows {
			fmt.Fprint(&line, t.Row(int(row), nil), t.Action.Text(int(row)))
			if i > 0 {
				fmt.Fprintf(&line, "%.5f", t.Step(int(row)))
			}
		}
		lines = append(lines, line.String())
	}
	return slices.Sorted(slices.Values(lines))
}

func TestAnyLoggersRowsGiveTheSameLives(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 7))
		play := loggers.Wander(random, 200, func() loggers.Mind {
			return func(distance float64, _ float64) string { return []string{"chase", "roam"}[int(distance)%2] }
		})
		want := spellLives(saveAndRead(t, loggers.Logger{}.Save(play, random), Options{}))
		logger := loggers.Random(random)
		table := saveAndRead(t, logger.Save(play, random), Options{TimeUnit: logger.TimeUnit()})
		if got := spellLives(table); !slices.Equal(got, want) {
			t.Errorf("seed %d, %+v: %d lives of %d rows, for %d\n%+v\n%s",
				seed, logger, len(got), table.Len(), len(want), table.Timeline, noteText(table))
		}
	}
}

// frames returns a log of one agent that has the given frames, at 20 a second.
func frames(header string, row func(frame int) string, ranges ...int) string {
	lines := []string{header}
	for i := 0; i < len(ranges); i += 2 {
		for frame := ranges[i]; frame < ranges[i+1]; frame++ {
			lines = append(lines, row(frame))
		}
	}
	return strings.Join(lines, "\n")
}

func timed(frame int) string {
	return fmt.Sprintf("%.2f,%d,%c", float64(frame)/20, frame*7%10, 'a'+frame/9%2)
}

// shape spells each life as its number of rows, after a "?" if it was picked up.
func shape(t *Table) string {
	var lives []string
	for _, life := range t.Lives() {
		lives = append(lives, map[bool]string{true: "?"}[life.PickedUp]+fmt.Sprint(len(life.Rows)))
	}
	return strings.Join(lives, " ")
}

func TestWhereLivesBeginAndBreakOff(t *testing.T) {
	const header = "time,x,action"
	lasting := func(frame int) string {
		if frame%30 == 9 {
			return fmt.Sprintf("%.2f,1,leap", float64(frame)/20)
		}
		return timed(frame)
	}
	countdown := func(frame int) string {
		return fmt.Sprintf("%.2f,%d,%c", 99-float64(frame)/20, frame*7%10, 'a'+frame%2)
	}
	for _, c := range []struct {
		name  string
		files []string
		want  string
	}{
		{"a lost row", []string{frames(header, timed, 0, 50, 52, 100)}, "98"},
		{"a gap", []string{frames(header, timed, 0, 50, 70, 100)}, "50 ?30"},
		{"the second file of a rotated log, alone", []string{frames(header, timed, 500, 600)}, "?100"},
		{"both files", []string{frames(header, timed, 0, 50), frames(header, timed, 50, 100)}, "100"},
		{"both, the later first", []string{frames(header, timed, 50, 100), frames(header, timed, 0, 50)}, "100"},
		{"two sessions", []string{frames(header, timed, 0, 50), frames(header, timed, 0, 60)}, "50 60"},
		{"two files without a clock", []string{"x,action\n1,a\n2,b", "x,action\n3,a\n4,b"}, "2 ?2"},
		{"an episode's id, used again", []string{frames("episode,"+header, func(f int) string { return "7," + timed(f) }, 0, 50, 0, 60)}, "50 60"},
		{"silence while an action lasts", []string{frames(header, lasting, 0, 10, 20, 40, 50, 70, 80, 100, 110, 125)}, "85"},
		{"ticks until a shot", []string{frames("ticks,"+header, func(f int) string { return fmt.Sprint(49-f%50, ",", timed(f)) }, 0, 200)}, "200"},
		{"the frames of an animation", []string{frames("episode,frame,"+header, func(f int) string { return fmt.Sprint("1,", min(f, 60+f%20), ",", timed(f)) }, 0, 300)}, "300"},
		{"every row twice", []string{frames(header, func(f int) string { return timed(f) + "\n" + timed(f) }, 0, 100)}, "100"},
		{"frames that count on while the clock stands", []string{frames("frame,"+header, func(f int) string {
			return fmt.Sprintf("%d,%.2f,%d,a", f, float64(min(f, max(f-10, 40)))/20, f*7%10)
		}, 0, 100)}, "90"},
		{"a dt of 0", []string{frames("dt,x,action", func(f int) string {
			return fmt.Sprintf("%.2f,%d,a", 0.05*float64(min(max(40-f, f-49, 0), 1)), f*7%10)
		}, 0, 100)}, "90"},
		{"an infinite time", []string{strings.Replace(frames(header, timed, 0, 100), "\n2.00,", "\ninf,", 1)}, "100"},
		{"the last step's flag", []string{frames("is_last,x,action", func(f int) string {
			return fmt.Sprintf("%v,%d,a", f%50 == 49, f*7%10)
		}, 0, 100)}, "50 50"},
		{"slow frames", []string{frames(header, timed, 0, 30, 35, 60, 65, 100)}, "90"},
		{"short gaps among long ones", []string{frames(header, timed, 0, 30, 35, 60, 80, 100)}, "30 ?25 ?20"},
		{"frames from 0 beside the engine's time", []string{frames("frame,"+header, func(f int) string {
			return fmt.Sprint(f, ",", timed(f+5000))
		}, 0, 100)}, "100"},
		{"an agent that is born after the log began", []string{frames("agent,"+header, func(f int) string {
			return fmt.Sprint("npc", f/550, ",", timed(f))
		}, 500, 600)}, "?50 50"},
		{"a countdown", []string{frames(header, countdown, 0, 100)}, "100"},
	} {
		table := saveAndRead(t, c.files, Options{})
		if got := shape(table); got != c.want || len(c.files) == 1 && table.Timeline.Reordered > 0 {
			t.Errorf("%s: got %s, want %s\n%s", c.name, got, c.want, noteText(table))
		}
	}
}

func TestRowsThatShareAStampAndDifferAllCount(t *testing.T) {
	for name, extra := range map[string][]string{
		"a second event":        {"1,shout"},
		"a burst of events":     {"1,shout", "1,draw", "2,aim", "3,fire"},
		"a passer-by's own row": {"77,a"},
	} {
		for header, stamp := range map[string]string{"frame": "%d", "turn": "%d", "time": "%.2[2]f", "frame,time": "%d,%.2f"} {
			text := frames(header+",x,action", func(f int) (rows string) {
				at, _, _ := strings.Cut(fmt.Sprintf(stamp, f, float64(f)/20), "%")
				for i := 0; f == 117 && i < len(extra); i++ {
					rows += at + "," + extra[i] + "\n"
				}
				return fmt.Sprint(rows, at, ",", f*7%10, ",a")
			}, 0, 300)
			table := must(readText(t, text, Options{}))
			isNoted, mayBeReplay := strings.Contains(noteText(table), "they all count"), header[0] == 'f' && len(extra) == 1
			if table.Len() != 300+len(extra) || isNoted != mayBeReplay {
				t.Errorf("%s, by %s: %d rows\n%s", name, header, table.Len(), noteText(table))
			}
		}
	}
}

func TestALongTurnIsNoPause(t *testing.T) {
	text := frames("turn,x,action", func(f int) string {
		if f == 40 {
			return "40,1,move\n40,2,move\n40,3,move\n40,4,end"
		}
		return fmt.Sprint(f, ",", f*7%10, ",end")
	}, 0, 100)
	if table := must(readText(t, text, Options{})); table.Len() != 103 {
		t.Errorf("%d rows, in %+v", table.Len(), table.Timeline)
	}
}

func TestALoneFrameIsAReplayAmongLongerOnes(t *testing.T) {
	table := must(readText(t, frames("frame,x,action", func(f int) string {
		return map[bool]string{true: "80,1,wrong\n"}[f == 80] + fmt.Sprint(f, ",", f*7%10, ",a")
	}, 0, 60, 57, 100), Options{}))
	if table.Len() != 100 || slices.Contains(table.Action.Values, "wrong") {
		t.Errorf("%d rows, with the actions %v", table.Len(), table.Action.Values)
	}
}

func TestRowsThatOftenShareAFrameAllCount(t *testing.T) {
	text := frames("time,x,action", func(f int) string {
		if f%10 == 5 {
			return fmt.Sprintf("%.2f,1,shout\n%s", float64(f)/20, timed(f))
		}
		return timed(f)
	}, 0, 100)
	if table := must(readText(t, text, Options{})); table.Len() != 110 {
		t.Errorf("%d rows, in %+v", table.Len(), table.Timeline)
	}
}

// The game slows from 40 frames a second to 20, so that no steady frame gives its stamps.
func TestACoarseClockFollowsAChangeOfFrameRate(t *testing.T) {
	seconds := func(f int) float64 { return float64(f+max(f-800, 0)) / 40 }
	table := must(readText(t, frames("time,x,action", func(f int) string {
		return fmt.Sprint(int(seconds(f)), ",", f*7%10, ",a")
	}, 0, 1200), Options{}))
	if !table.Timeline.Coarse || table.Dt[400] != 0.025 || table.Dt[1000] != 0.05 {
		t.Errorf("%v s and %v s, in %+v", table.Dt[400], table.Dt[1000], table.Timeline)
	}
}

func TestASkippedRowMakesNoSample(t *testing.T) {
	text := strings.Replace(frames("episode,x,action", func(f int) string { return fmt.Sprint(f/50, ",", f*7%100, ",a") }, 0, 100), ",21,", ",2l,", 1)
	if got := shape(must(readText(t, text, Options{SkipBadRows: true}))); got != "49 50" {
		t.Errorf("the lives are %s", got)
	}
}

// BenchmarkReadInOrder reads a million frames that need no sort. Beside its columns, such a log
// should take only the bytes of its seconds, its episodes and its agents.
func BenchmarkReadInOrder(b *testing.B) {
	for _, agents := range []int{1, 8} {
		text := generate("episode,agent,frame,time,x,action", 1_000_000, func(i int) string {
			episode, frame := i/20_000*(agents/8), i/agents
			if agents > 1 {
				frame %= 2500
			}
			return fmt.Sprintf("%d,npc%d,%d,%.2f,%d,%c", episode, i%agents, frame, float64(frame)/60, i*7%10, 'a'+i/9%2)
		})
		b.Run(fmt.Sprint(agents, " agents"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(readText(b, text, Options{}))
			}
		})
	}
}

func TestNewestFirstNeedNotEndAtZero(t *testing.T) {
	table := must(readText(t, frames("time,x,action", func(f int) string { return timed(5107 - f) }, 0, 100), Options{}))
	if first, _ := table.Time(0); first != 250.4 || table.Timeline.FrameRate != 20 {
		t.Errorf("it begins at %v, in %+v", first, table.Timeline)
	}
}

func TestASampleIsNoFreshAgent(t *testing.T) {
	table := saveAndRead(t, []string{frames("time,x,action", timed, 0, 20_000)}, Options{Sample: 2000})
	for _, life := range table.Lives() {
		if began, _ := table.Time(int(life.Rows[0])); life.PickedUp != (began > 0) {
			t.Errorf("a life from %v s on is picked up: %v", began, life.PickedUp)
		}
	}
}

func TestRowsDrawnAtRandomFollowOnlyTheirNeighbours(t *testing.T) {
	for _, kept := range []float64{0.05, 0.2, 0.5, 0.7} {
		for _, counter := range []string{"frame", "noise"} {
			random, ranges, lives := rand.New(rand.NewPCG(1, 2)), []int{0, 1}, 1
			for frame := 1; frame < int(600/kept); frame++ {
				if random.Float64() < kept {
					lives += cell.Bit(ranges[len(ranges)-1] != frame)
					ranges = append(ranges, frame, frame+1)
				}
			}
			row := func(frame int) string { return fmt.Sprint(frame*cell.Bit(counter == "frame"), ",", timed(frame)) }
			table := must(readText(t, frames(counter+",time,x,action", row, ranges...), Options{}))
			if got := len(table.Lives()); got != lives || table.Timeline.FrameRate != 20 {
				t.Errorf("keeping %v, with %s: %d lives for %d, in %+v", kept, counter, got, lives, table.Timeline)
			}
		}
	}
}

func TestTheUnitOfTheClock(t *testing.T) {
	log := func(header string, stamp func(frame int) string) string {
		return frames(header+",x,action", func(f int) string { return fmt.Sprintf("%s,%d,%c", stamp(f), f*7%10, 'a'+f/9%2) }, 0, 100)
	}
	millis := func(frame int) string { return fmt.Sprint(50 * frame) }
	for _, c := range []struct {
		name, text string
		opts       Options
		seconds    float64
		err        string
	}{
		{name: "open", text: log("time", millis), err: `the unit of column "time" is not clear`},
		{name: "given", text: log("time", millis), opts: Options{TimeUnit: "ms"}, seconds: 0.05},
		{name: "slow", text: log("time", millis), opts: Options{TimeUnit: "s"}, seconds: 50},
		{name: "of no matter", text: log("time", millis), opts: Options{Timeless: true}, seconds: 50},
		{name: "in the name", text: log("time_ms", millis), seconds: 0.05},
		{name: "Godot's name", text: log("ticks_msec", millis), seconds: 0.05},
		{name: "Unity's name", text: log("timeSinceLevelLoad", func(f int) string { return fmt.Sprint(float64(f) / 20) }), seconds: 0.05},
		{name: "a spreadsheet's days", text: log("time", func(f int) string { return fmt.Sprint(46000 + float64(f)/1440) }), seconds: 60},
		{name: "unknown", text: log("time", millis), opts: Options{TimeUnit: "h"}, err: "unknown unit"},
		{name: "an open dt", text: log("deltaTime", func(int) string { return "16.7" }), err: `"deltaTime" is not clear`},
		{name: "dt by the clock", text: log("dt,time", func(f int) string { return fmt.Sprint("50,", float64(f)/20) }), seconds: 0.05},
		{name: "dt by its flag", text: log("q", func(int) string { return "0.02" }), opts: Options{Dt: "q"}, seconds: 0.02},
		{name: "the game's ticks", text: log("tick", func(f int) string { return fmt.Sprint(f) }), opts: Options{Time: "tick", TimeUnit: "ticks"}, seconds: 1},
		{name: "hundredths", text: log("time", func(f int) string { return fmt.Sprintf("%.2f", float64(f)/60) }), seconds: 1.0 / 60},
	} {
		table, err := readText(t, c.text, c.opts)
		if err != nil || c.err != "" {
			if !strings.Contains(fmt.Sprint(err), cmp.Or(c.err, "no error")) {
				t.Errorf("%s: got error %v", c.name, err)
			}
		} else if slices.ContainsFunc(table.Dt[1:], func(dt float64) bool { return math.Abs(dt-c.seconds) > 1e-6 }) {
			t.Errorf("%s: the steps are %v", c.name, table.Dt[:5])
		}
	}
}

func TestRejectedRowsFeedTheFiltersOwnTimers(t *testing.T) {
	table := must(readText(t, frames("time,x,action", timed, 0, 40), Options{Where: design.Filter("since(x == 7) > 0.42")}))
	var chosen []int
	for row := range table.Len() {
		if table.Decided(row) {
			chosen = append(chosen, row)
		}
	}
	if !slices.Equal(chosen, []int{0, 10, 20, 30}) || shape(table) != "31" {
		t.Errorf("rows %v are chosen, in lives of %s", chosen, shape(table))
	}
}

func TestAFilterMayCountAList(t *testing.T) {
	const log = `{"foes":[{"hp":3}],"action":"a"} / {"foes":[],"action":"b"} / {"foes":[{"hp":1},{"hp":9}],"action":"c"}`
	table := must(readText(t, lines(log), Options{Where: design.Filter("any e in foes if e.hp > 2")}))
	if !table.Chosen(0) || table.Chosen(1) || !table.Chosen(2) {
		t.Error(dump(table))
	}
}

func TestShuffledRowsNeedNoKnownNamesForEpisodesAndAgents(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 8))
		play := loggers.Wander(random, 200, func() loggers.Mind {
			return func(distance float64, _ float64) string { return []string{"chase", "roam"}[int(distance)%2] }
		})
		want := spellLives(saveAndRead(t, loggers.Logger{}.Save(play, random), Options{}))
		text := loggers.Logger{Order: "shuffled"}.Save(play, random)[0]
		text = strings.NewReplacer("match", "runde", "enemy_id", []string{"wer", "id"}[seed%2]).Replace(text)
		table := saveAndRead(t, []string{text}, Options{})
		if got := spellLives(table); !slices.Equal(got, want) {
			t.Errorf("seed %d: %d lives for %d, with the inputs %s", seed, len(got), len(want), inputNames(table))
		}
	}
}

func TestRowsThatCannotBeOrderedSaySo(t *testing.T) {
	lines := strings.Split(frames("time,x,action", func(f int) string { return fmt.Sprintf("%.2f,%d.5,a%d", float64(f%200)/20, f, f%2) }, 0, 600), "\n")
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
	table := must(readText(t, strings.Join(lines, "\n"), Options{}))
	if table.Dt != nil || table.Len() != 600 || !strings.Contains(noteText(table), "their order is not known") {
		t.Errorf("%+v\n%s", table.Timeline, noteText(table))
	}
}
