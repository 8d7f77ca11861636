package main

import (
	"bufio"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/cell"
	"github.com/playtree/playtree/internal/csvout"
	"github.com/playtree/playtree/runtime"
)

type prediction struct {
	reading           reading
	odds, why, asJSON bool

	brain *runtime.Brain
	log   *dataset.Table
	// names holds the actions and, last, the name of no action.
	names []string
}

func newPredictCommand() *cobra.Command {
	var p prediction
	cmd := &cobra.Command{
		Use:   "predict BRAIN LOG...",
		Short: "Print the likeliest action for each row of a log",
		Long: `Print, as CSV, the likeliest first action of a fresh agent on each row's inputs.
The cell is empty where that is no action. If the log has a state column, the agent
is in that state. To follow one agent through combos and timers, use "learn play".`,
		Example: `  learn predict learned.json data/bandit_playtest.csv
  learn predict data/bandit.tree data/bandit_playtest.csv --odds --why`,
		Args: needArgs(2, -1),
		RunE: p.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&p.odds, "odds", false, "add a column of odds for each action")
	cmd.Flags().BoolVar(&p.why, "why", false, "add the path taken, with its lines and the values tested")
	cmd.Flags().BoolVar(&p.asJSON, "json", false, "print JSON instead of CSV")
	p.reading.addFlags(cmd)
	return cmd
}

func (p *prediction) run(cmd *cobra.Command, args []string) (err error) {
	if p.brain, err = design.Load(args[0]); err != nil {
		return err
	}
	p.reading.EveryRow = true
	if p.log, err = p.reading.read(cmd, args[1:], p.brain); err != nil {
		return err
	}
	for _, a := range p.brain.Definition().Actions {
		p.names = append(p.names, a.Name)
	}
	p.names = append(p.names, cell.NoAction)
	if p.asJSON {
		return p.printJSON(cmd)
	}
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 1<<16)
	if p.odds || p.why {
		p.writeDetails(out)
	} else {
		p.writeActions(out)
	}
	return out.Flush() // this reports any write that failed
}

func (p *prediction) eachRow(visit func(state int, in runtime.Inputs)) {
	var in runtime.Inputs
	for row := range p.log.Len() {
		state := 0
		if p.log.State != nil {
			state = p.log.State.Code(row)
		}
		in = p.log.Row(row, in)
		visit(state, in)
	}
}

func (p *prediction) writeActions(out *bufio.Writer) {
	lines := []string{csvout.Line("")} // by action, from runtime.None on
	for _, name := range p.names {
		lines = append(lines, csvout.Line(name))
	}
	_, _ = out.WriteString("action\n")
	p.eachRow(func(state int, in runtime.Inputs) {
		_, _ = out.WriteString(lines[p.brain.Decide(state, in).Index-runtime.None])
	})
}

func (p *prediction) writeDetails(out *bufio.Writer) {
	var odds []float64
	columns := 0
	if p.odds {
		// No action gets a column only if it can happen.
		columns = len(p.names) - 1
		p.eachRow(func(state int, in runtime.Inputs) {
			if odds = p.brain.Odds(state, in, odds); odds[len(odds)-1] > 0 {
				columns = len(p.names)
			}
		})
	}
	cells := slices.Concat([]string{"action"}, p.names[:columns])
	if p.why {
		cells = append(cells, "why")
	}
	_, _ = out.WriteString(csvout.Line(cells...))
	p.eachRow(func(state int, in runtime.Inputs) {
		step := p.brain.Decide(state, in)
		cells, odds = append(cells[:0], step.Action), p.brain.Odds(state, in, odds)
		for _, o := range odds[:columns] {
			cells = append(cells, strconv.FormatFloat(o, 'g', 12, 64))
		}
		if p.why {
			cells = append(cells, strings.Join(p.explain(state, in, step), reasonSeparator))
		}
		_, _ = out.WriteString(csvout.Line(cells...))
	})
}

// explain returns a path that ends in the likeliest action, by trying agents until
// one's dice go that way. Of n actions the likeliest has odds of at least 1/n.
func (p *prediction) explain(state int, in runtime.Inputs, likeliest runtime.Step) []string {
	for seed := range uint32(100 * len(p.names)) {
		agent := p.brain.NewAgentIn(state, seed)
		if trial := agent; p.brain.Tick(&trial, in, runtime.Running, 0) == likeliest {
			_, reasons := p.brain.Explain(&agent, in, runtime.Running, 0)
			return reasonTexts(reasons)
		}
	}
	return nil
}

const reasonSeparator = "; "

func reasonTexts(reasons []runtime.Reason) (texts []string) {
	for _, r := range reasons {
		texts = append(texts, r.String())
	}
	return texts
}

func (p *prediction) printJSON(cmd *cobra.Command) error {
	type predicted struct {
		Action string             `json:"action"`
		Odds   map[string]float64 `json:"odds,omitempty"`
		Why    []string           `json:"why,omitempty"`
	}
	var rows []predicted
	p.eachRow(func(state int, in runtime.Inputs) {
		step := p.brain.Decide(state, in)
		row := predicted{Action: step.Action}
		if p.odds {
			row.Odds = map[string]float64{}
			for i, o := range p.brain.Odds(state, in, nil) {
				if o > 0 {
					row.Odds[p.names[i]] = o
				}
			}
		}
		if p.why {
			row.Why = p.explain(state, in, step)
		}
		rows = append(rows, row)
	})
	return printJSON(cmd, struct {
		Rows        int         `json:"rows"`
		Predictions []predicted `json:"predictions"`
	}{len(rows), rows})
}
