package main

import (
	"fmt"
	"math"

	"github.com/playtree/playtree/compare"
)

func defineWhy(c *command) {
	c.Use = "why BRAIN LOG --at SECONDS [--who AGENT]"
	c.Short = "Explain one recorded moment"
	c.Long = `why replays the brain along one agent's rows, and shows the tick at a given time: the
state, each line taken, the values tested, and the decisions just before. Timers stand
as they stood, and dice fall as they fell.

The time is that of the log's clock or, if it has only dt, the seconds since the agent's
episode began. In a log with neither, --at counts the agent's rows from 1.`
	c.Example = `  learn why data/bandit.tree data/bandit_playtest.csv --at 12.5 --nth 3
  learn why guard.tree match_7.jsonl --at 83.2 --who guard_2`
	c.takes(1, 1, many)
	var q compare.Question
	c.Flags().Float64Var(&q.At, "at", 0, "the moment, in `SECONDS`")
	c.Flags().StringVar(&q.Who, "who", "", "the `AGENT`, as the log names it")
	c.Flags().IntVar(&q.Episode, "nth", 0, "the `N`th episode of the log, where several have that moment")
	c.jsonFlag("print the result as JSON")
	c.mapFlag(logMapUsage)
	c.readingFlags()
	c.run = func() error { return c.why(q) }
}

func (c *command) why(q compare.Question) error {
	if !c.Flags().Changed("at") || math.IsNaN(q.At) {
		return c.misused("--at must give the moment to explain, in seconds")
	}
	log, err := c.readPlay()
	if err != nil {
		return err
	}
	e, err := compare.Why(c.Context(), c.brain.Brain, log, q)
	if err != nil {
		return err
	}
	if len(e.Others) > 0 {
		const text = "this is episode %d, the first of %d that have that moment; --nth picks another"
		c.note(fmt.Sprintf(text, e.Episode, len(e.Others)+1))
	}
	return c.print(e, nil, func() {
		for i, paragraph := range e.Paragraphs() {
			if i > 0 {
				c.linef("")
			}
			for _, sentence := range paragraph.Sentences {
				c.linef("%s", sentence)
			}
			c.indented().columns(paragraph.Align, paragraph.Rows)
		}
	})
}
