package main

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/playtree/playtree/cmd/learn/internal/outfile"
	"github.com/playtree/playtree/internal/world"
)

// simulating holds the flags of simulate.
type simulating struct {
	*command
	options world.Options
	world   string
}

func defineSimulate(c *command) {
	c.Use = "simulate BRAIN --world NAME"
	c.Short = "Play a brain against scripted players, and record a log"
	c.Long = `Play a brain against scripted players in a small built-in world, and print how
it fared. The same seed gives the same play.

  duel  three enemies with the inputs and actions of data/bandit.tree;
        players: brawler, defender, gunner, sneak
  coin  two enemies with those of data/coin_guard.tree, and a number "distance";
        players: rusher, sneak, teaser
  tank  one tank with those of data/tank.tree, and "hp" for it and its enemies;
        players: circler, rammer, weaver`
	c.Example = `  learn simulate data/bandit.tree --world duel --episodes 1000
  learn simulate data/coin_guard.tree --world coin -o guard.csv`
	c.takes(1, 0, 0)
	own, flags := &simulating{command: c}, c.Flags()
	c.choiceFlag(&own.world, "world", "", "the world: "+strings.Join(world.Names(), " or "), world.Names()...)
	flags.IntVar(&own.options.Episodes, "episodes", 100, "how many episodes to play")
	flags.IntVar(&own.options.Decisions, "decisions", 0, "play whole episodes until this many actions have started")
	flags.Uint64Var(&own.options.Seed, "seed", 1, "the seed for the world and the agents")
	flags.StringVar(&own.options.Style, "player", "", "the one style of player to meet (default: each in turn)")
	c.outputFlag(outfile.Log, "record the play to this CSV `FILE`, or - for standard output")
	c.jsonFlag("print the outcomes as JSON")
	c.run = own.simulate
}

func (c *simulating) simulate() error {
	o, brain := c.options, c.brain.Brain
	switch {
	case c.world == "":
		return c.misused("--world is needed: %s", strings.Join(world.Names(), " or "))
	case o.Episodes < 1 || o.Decisions < 0:
		return c.misused("--episodes and --decisions must be at least 1")
	case o.Decisions > 0 && !c.Flags().Changed("episodes"):
		o.Episodes = 1
	}
	w, err := world.Named(c.world)
	if err != nil {
		return err
	}
	var log bytes.Buffer
	if c.output != "" {
		if o.Recorder, err = brain.NewRecorder(&log); err != nil {
			return fmt.Errorf("%s: %w", c.brain.path, err)
		}
	}
	sum, err := w.Run(c.Context(), brain, o)
	if err != nil {
		return fmt.Errorf("%s: %w", c.brain.path, err)
	}
	if unknown := w.UnknownActions(brain); unknown != nil {
		c.note(fmt.Sprintf("in world %s these actions take a second and do nothing: %s",
			w.Name, strings.Join(unknown, ", ")))
	}
	if o.Recorder != nil {
		if err := errors.Join(o.Recorder.Flush(), c.write(c.output, log.Bytes())); err != nil {
			return err
		}
	}
	result := struct {
		world.Summary
		WinRate float64 `json:"win_rate"`
	}{sum, sum.WinRate()}
	return c.print(result, nil, func() { c.outcomes(w, sum) })
}

func (p page) outcomes(w *world.World, sum world.Summary) {
	p.linef("Simulated in world %s: %d rows, %d decisions. Wins are the brain's.", w.Name, sum.Rows, sum.Decisions)
	rows := table{{"player", "episodes", "wins", "losses", "draws", "win rate", "mean time"}}
	add := func(name string, t world.Tally) {
		if count := strconv.Itoa; t.Episodes > 0 {
			rate, mean := fmt.Sprintf("%.1f%%", 100*t.WinRate()), fmt.Sprintf("%.1f s", t.Seconds/float64(t.Episodes))
			rows.add(name, count(t.Episodes), count(t.Wins), count(t.Losses), count(t.Draws), rate, mean)
		}
	}
	for _, style := range w.Styles {
		add(style, sum.ByStyle[style])
	}
	add("all", sum.Tally)
	p.linef("")
	p.indented().columns(">>>>>>>", rows)
}
