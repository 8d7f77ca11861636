package main

import (
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/text/csvout"
	"github.com/playtree/playtree/play"
	"github.com/playtree/playtree/runtime"
)

// A played is one tick's outcome.
type played struct {
	State   string   `json:"state"`
	Action  string   `json:"action"`
	Started bool     `json:"started"`
	Steps   []string `json:"steps,omitempty"`
	Why     []string `json:"why,omitempty"`
}

func definePlay(c *command) {
	c.Use = "play BRAIN LOG"
	c.Short = "Tick a brain through a log, a row a tick"
	c.Long = `Tick a brain through the rows of a log, as a game would, and print its state,
its action (empty for none) and whether that started, as CSV. If the brain has "do"
steps, a fourth column lists each tick's. Each agent of each episode starts afresh,
and plays as it would alone.

Beside the brain's inputs, the log may have these columns:
  result  how the previous tick's action stands: running, success (default) or failure
  dt      the seconds since the previous tick (default 1); a timestamp gives it too`
	c.Example = `  learn play data/bandit.tree data/bandit_script.csv
  learn play data/bandit.tree data/bandit_script.csv --why --seed 7`
	c.takes(1, 1, 1)
	var options play.Options
	c.Flags().Uint32Var(&options.Seed, "seed", 0, "seed the dice with `N`, and one more for each episode")
	c.Flags().BoolVar(&options.Why, "why", false, "add the path taken, with its lines and the values tested")
	c.jsonFlag("print JSON instead of CSV")
	c.readingFlags()
	c.reading.EveryRow, c.reading.Script = true, true
	c.run = func() error { return c.play(options) }
}

func (c *command) play(options play.Options) error {
	log, err := c.readInputs()
	if err != nil {
		return err
	}
	ticks, err := play.Ticks(c.brain.Brain, log, options)
	if err != nil {
		return err
	}
	if c.asJSON {
		return streamJSON(c.out, "ticks", log.CountChosen(), ticks, func(t play.Tick) played {
			return played{t.State, t.Action, t.Started, t.Steps, reasonTexts(t.Why)}
		})
	}
	line := func(state, action, started string, steps, why []string) string {
		cells := []string{state, action, started}
		if len(lowering.Of(c.brain.Brain).Steps) > 0 {
			cells = append(cells, strings.Join(steps, listSeparator))
		}
		if options.Why {
			cells = append(cells, strings.Join(why, listSeparator))
		}
		return csvout.Line(cells...)
	}
	header := line("state", "action", "started", []string{"steps"}, []string{"why"})
	return streamLines(c.out, header, ticks, func(t play.Tick) string {
		return line(t.State, t.Action, strconv.FormatBool(t.Started), t.Steps, reasonTexts(t.Why))
	})
}

// listSeparator stands between the items of a list in one cell of CSV.
const listSeparator = "; "

func reasonTexts(reasons []runtime.Reason) []string { return lists.Map(reasons, runtime.Reason.String) }
