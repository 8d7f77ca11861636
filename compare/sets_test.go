package compare

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/testkit/loggers"
)

// diffOf compares two logs, or the parts of one.
func diffOf(t testing.TB, split dataset.Split, opts dataset.Options, logs ...string) (*Contrast, error) {
	t.Helper()
	var paths []string
	for _, log := range logs {
		paths = append(paths, filepath.Join(t.TempDir(), "play.csv"))
		if err := os.WriteFile(paths[len(paths)-1], []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sets, err := dataset.ReadSets(t.Context(), paths, split, opts)
	if err != nil {
		return nil, err
	}
	return Diff(t.Context(), sets)
}

// playtests returns a log of each group, of 12 to 20 people unless it says how many.
func playtests(seed uint64, groups ...loggers.Group) (logs []string) {
	random := rand.New(rand.NewPCG(seed, 31))
	for i, g := range groups {
		if g.Frames = cmp.Or(g.Frames, int(braintest.Seeds(200, 400))); g.People == 0 {
			g.People = 12 + random.IntN(9)
		}
		logs = append(logs, loggers.PeopleHeader+g.Play(random, 41+i, 1+100*i))
	}
	return logs
}

func diffGroups(t testing.TB, seed uint64, a, b loggers.Group) *Contrast {
	return must(diffOf(t, dataset.Split{}, dataset.Options{}, playtests(seed, a, b)...))
}

func TestPeopleWhoOnlyDifferGiveNoFinding(t *testing.T) {
	for _, harder := range []bool{false, true} {
		pairs, alarms := braintest.Seeds(1, 100), uint64(0)
		for seed := range pairs {
			found := diffGroups(t, seed, loggers.Group{}, loggers.Group{Harder: harder})
			if len(found.Findings) > 0 {
				alarms++
				t.Logf("harder %v, seed %d: %s", harder, seed, found.Findings[0].Text)
			}
			if said := spellSituations(found); harder && !strings.Contains(said, "gold is") {
				t.Errorf("seed %d: the situations are %q", seed, said)
			}
		}
		if t.Logf("harder %v: %d of %d pairs give a finding", harder, alarms, pairs); 20*alarms > pairs {
			t.Fail()
		}
	}
}

func TestSlownessAfterASuddenChangeIsNoFinding(t *testing.T) {
	found := diffGroups(t, 1, loggers.Group{Harder: true, Healed: 100}, loggers.Group{Harder: true, Healed: 65})
	if len(found.Findings) > 0 {
		t.Errorf("got %s", found.Findings[0].Text)
	}
}

func spellSituations(c *Contrast) (text string) {
	for _, s := range c.Situations {
		text += s.Text + "\n"
	}
	return text
}

func TestAShiftIsTheOneFinding(t *testing.T) {
	pairs, top, alone := braintest.Seeds(1, 100), uint64(0), uint64(0)
	for seed := range pairs {
		found := diffGroups(t, seed, loggers.Group{}, loggers.Group{Flee: 3 * loggers.Spread, Harder: seed%2 == 1})
		if len(found.Findings) > 0 && found.Findings[0].ID == "choice: B does flee more, by hp" {
			top++
		}
		if len(found.Findings) == 1 {
			alone++
		}
		for _, f := range found.Findings {
			t.Logf("seed %d: %s", seed, f.Text)
		}
	}
	t.Logf("of %d shifts, %d are the top finding, and %d the only one", pairs, top, alone)
	// People's other habits may differ by chance too, and give a second finding.
	if 20*top < 19*pairs || 10*alone < 9*pairs {
		t.Fail()
	}
}

func TestEachOfSeveralSetsStandsAgainstTheRest(t *testing.T) {
	logs := playtests(5, loggers.Group{Frames: 400}, loggers.Group{Frames: 400, Taunt: 0.3}, loggers.Group{Frames: 400})
	log := loggers.PeopleHeader + strings.ReplaceAll(strings.Join(logs, ""), loggers.PeopleHeader, "")
	found := must(diffOf(t, dataset.Split{By: "build"}, dataset.Options{}, log))
	if len(found.Findings) != 1 || !strings.Contains(found.Findings[0].Text, `"build 42" does taunt`) {
		t.Errorf("got %+v", found.Findings)
	}
}

func TestThePlayerIsTheUnitWhereALogNamesOne(t *testing.T) {
	// Each of four people a set has the rows of five sessions.
	var logs []string
	for _, log := range playtests(1, loggers.Group{People: 20, Frames: 20}, loggers.Group{People: 20, Frames: 20, Flee: 20}) {
		lines := strings.Split(strings.TrimSpace(log), "\n")
		lines[0] += ",tester"
		for i, line := range lines[1:] {
			session := must(strconv.Atoi(strings.Split(line, ",")[1]))
			lines[i+1] += fmt.Sprintf(",t%d@example.com", (session-1)/5)
		}
		logs = append(logs, strings.Join(lines, "\n"))
	}
	found := must(diffOf(t, dataset.Split{}, dataset.Options{}, logs...))
	if found.Unit != "player" || found.Sets[1].Sessions != 4 || !found.TooFew || found.Needed < 5 || len(found.Findings) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestLogsAreComparedOnWhatTheyShare(t *testing.T) {
	logs := playtests(2, loggers.Group{People: 8}, loggers.Group{People: 8, Flee: 20})
	renamed := strings.NewReplacer("weapon", "held", "hp", "health", "taunt", "jeer").Replace(logs[1])
	found := must(diffOf(t, dataset.Split{}, dataset.Options{Rename: map[string]string{"health": "hp"}}, logs[0], renamed))
	said := fmt.Sprint(found.Caveats, found.Log.Notes)
	for _, want := range []string{"only A does taunt, and only B does jeer", "B lacks them: weapon", "A lacks them: held"} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in %s", want, said)
		}
	}
	if len(found.Findings) != 1 || found.Findings[0].Choice.Action != "flee" {
		t.Errorf("got %+v", found.Findings)
	}
	for other, want := range map[string]string{
		"x,action\n1,flee\n2,attack": "no input in common",
		"hp,action\n1,sing\n2,dance": "no action in common",
	} {
		if _, err := diffOf(t, dataset.Split{}, dataset.Options{}, logs[0], other); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// BenchmarkDiff reports how many times as long as training on both logs a comparison takes.
func BenchmarkDiff(b *testing.B) {
	for _, frames := range []int{1000, 10_000} {
		random := rand.New(rand.NewPCG(1, 2))
		log := loggers.PeopleHeader + loggers.Group{People: 16, Frames: frames}.Play(random, 1, 1) +
			loggers.Group{People: 16, Frames: frames, Flee: 12}.Play(random, 2, 101)
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			var training, comparing time.Duration
			for b.Loop() {
				began := time.Now()
				table := must(dataset.Read(b.Context(), []string{"-"}, dataset.Options{Stdin: strings.NewReader(log)}))
				must(id3.Train(b.Context(), table, id3.Options{}))
				trained := time.Now()
				must(diffOf(b, dataset.Split{By: "build"}, dataset.Options{}, log))
				training, comparing = training+trained.Sub(began), comparing+time.Since(trained)
			}
			b.ReportMetric(float64(comparing)/float64(training), "x-train")
		})
	}
}
