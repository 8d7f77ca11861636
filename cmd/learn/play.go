package main

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/csvout"
	"github.com/playtree/playtree/runtime"
)

type playing struct {
	reading     reading
	seed        uint32
	why, asJSON bool
}

// A played is one tick's outcome.
type played struct {
	State   string   `json:"state"`
	Action  string   `json:"action"`
	Started bool     `json:"started"`
	Why     []string `json:"why,omitempty"`
}

func newPlayCommand() *cobra.Command {
	var p playing
	cmd := &cobra.Command{
		Use:   "play BRAIN LOG",
		Short: "Tick one agent through a log, a row a tick",
		Long: `Tick one agent through the rows of a log, as a game would, and print its state,
its action (empty for none) and whether that started, as CSV.

Beside the brain's inputs, the log may have these columns:
  result  how the previous tick's action stands: running, success (default) or failure
  dt      the seconds since the previous tick (default 1); a timestamp gives it too`,
		Example: `  learn play data/bandit.tree data/bandit_script.csv
  learn play data/bandit.tree data/bandit_script.csv --why --seed 7`,
		Args: needArgs(2, 2),
		RunE: p.run,
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().Uint32Var(&p.seed, "seed", 0, "seed the agent's dice with `N`")
	cmd.Flags().BoolVar(&p.why, "why", false, "add the path taken, with its lines and the values tested")
	cmd.Flags().BoolVar(&p.asJSON, "json", false, "print JSON instead of CSV")
	p.reading.addFlags(cmd)
	return cmd
}

func (p *playing) run(cmd *cobra.Command, args []string) error {
	brain, err := design.Load(args[0])
	if err != nil {
		return err
	}
	p.reading.EveryRow, p.reading.Script = true, true
	log, err := p.reading.read(cmd, args[1:], brain)
	if err != nil {
		return err
	}
	if n := len(log.Sequences()); n > 1 {
		note(cmd, fmt.Sprintf(`the log holds %d agents or episodes, and one agent plays all of their rows; "learn eval" follows each apart`, n))
	}
	if p.asJSON {
		var ticks []played
		p.play(brain, log, func(t played) { ticks = append(ticks, t) })
		return printJSON(cmd, struct {
			Ticks []played `json:"ticks"`
		}{ticks})
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	write := func(cells ...string) {
		if !p.why {
			cells = cells[:len(cells)-1]
		}
		_, _ = out.WriteString(csvout.Line(cells...)) // Flush reports any write that failed
	}
	write("state", "action", "started", "why")
	p.play(brain, log, func(t played) {
		write(t.State, t.Action, strconv.FormatBool(t.Started), strings.Join(t.Why, reasonSeparator))
	})
	return out.Flush()
}

func (p *playing) play(brain *runtime.Brain, log *dataset.Table, visit func(played)) {
	// Where the log does not give the previous action, it is the agent's own.
	own := slices.IndexFunc(log.Inputs, func(c *dataset.Column) bool { return c.Name == runtime.PreviousAction && c.Missing == c.Len() })
	agent, previous := brain.NewAgent(p.seed), math.NaN()
	var in runtime.Inputs
	for row := range log.Len() {
		result, dt := runtime.Success, 1.0
		if log.Results != nil {
			result = log.Results[row]
		}
		if log.Dt != nil {
			dt = log.Dt[row]
		}
		if in = log.Row(row, in); own >= 0 {
			in[own] = previous
			brain.SetPrevious(&agent, in, result)
			previous = in[own]
		}
		var step runtime.Step
		var reasons []runtime.Reason
		if p.why {
			step, reasons = brain.Explain(&agent, in, result, dt)
		} else {
			step = brain.Tick(&agent, in, result, dt)
		}
		visit(played{brain.State(&agent), step.Action, step.Started, reasonTexts(reasons)})
	}
}
