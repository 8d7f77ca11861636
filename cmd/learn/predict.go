package main

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/csvout"
	"github.com/playtree/playtree/play"
	"github.com/playtree/playtree/runtime"
)

// predicting holds the flags of predict.
type predicting struct {
	*command
	odds, why bool
	// names holds the actions and, last, the name of no action.
	names []string
}

// A predicted is one row's entry for --json.
type predicted struct {
	Action string             `json:"action"`
	Odds   map[string]float64 `json:"odds,omitempty"`
	Why    []string           `json:"why,omitempty"`
}

func definePredict(c *command) {
	c.Use = "predict BRAIN LOG..."
	c.Short = "Print the likeliest action for each row of a log"
	c.Long = `Print, as CSV, the action that a brain is likeliest to choose on each row's inputs,
from the top of its tree. The cell is empty where that is no action. If the log has
a state column, the agent is in that state.

"since", "doing", "age" and previous_action are worked out from the agent's earlier
rows. Cooldowns, limits and variables are as at the start; to follow those, and
combos, use "learn play".`
	c.Example = `  learn predict learned.json data/bandit_playtest.csv
  learn predict data/bandit.tree data/bandit_playtest.csv --odds --why`
	c.takes(1, 1, many)
	own := &predicting{command: c}
	c.Flags().BoolVar(&own.odds, "odds", false, "add a column of odds for each action")
	c.Flags().BoolVar(&own.why, "why", false, "add the path taken, with its lines and the values tested")
	c.jsonFlag("print JSON instead of CSV")
	c.readingFlags()
	c.reading.EveryRow, c.run = true, own.predict
}

func (c *predicting) predict() error {
	log, err := c.readInputs()
	if err != nil {
		return err
	}
	rows, err := play.Predict(c.brain.Brain, log)
	if err != nil {
		return err
	}
	actions := lists.Map(c.brain.Brain.Definition().Actions, func(a runtime.Action) string { return a.Name })
	c.names = append(actions, cell.NoAction)
	switch {
	case c.asJSON:
		return streamJSON(c.out, "predictions", log.CountChosen(), rows, c.entry)
	case c.odds || c.why:
		return c.printDetails(rows)
	}
	lines := lists.Map(append([]string{""}, actions...), func(action string) string { return csvout.Line(action) })
	return streamLines(c.out, "action\n", rows, func(row *play.Prediction) string {
		return lines[row.Likeliest().Index-runtime.None]
	})
}

func (c *predicting) printDetails(rows iter.Seq[*play.Prediction]) error {
	var odds []float64
	columns := 0
	if c.odds {
		// No action gets a column only if it can happen.
		columns = len(c.names) - 1
		for row := range rows {
			if odds = row.Odds(odds); odds[columns] > 0 {
				columns++
				break
			}
		}
	}
	cells := slices.Concat([]string{"action"}, c.names[:columns])
	if c.why {
		cells = append(cells, "why")
	}
	return streamLines(c.out, csvout.Line(cells...), rows, func(row *play.Prediction) string {
		cells, odds = append(cells[:0], row.Likeliest().Action), row.Odds(odds)
		for _, o := range odds[:columns] {
			cells = append(cells, strconv.FormatFloat(o, 'g', 12, 64))
		}
		if c.why {
			cells = append(cells, strings.Join(reasonTexts(row.Why()), listSeparator))
		}
		return csvout.Line(cells...)
	})
}

func (c *predicting) entry(row *play.Prediction) predicted {
	entry := predicted{Action: row.Likeliest().Action}
	if c.odds {
		entry.Odds = map[string]float64{}
		for i, o := range row.Odds(nil) {
			if o > 0 {
				entry.Odds[c.names[i]] = o
			}
		}
	}
	if c.why {
		entry.Why = reasonTexts(row.Why())
	}
	return entry
}
