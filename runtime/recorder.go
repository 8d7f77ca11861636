package runtime

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/text/csvout"
	"github.com/playtree/playtree/internal/text/wording"
)

// A Row is one tick of one agent, as a log holds it.
type Row struct {
	// Episode and Agent are the game's own numbers for the match and the enemy.
	Episode, Agent int
	// Inputs, Result and DT are what Tick was given.
	Inputs Inputs
	Result Result
	DT     float64
	// Step is what it returned, and State is [Brain.State] after it.
	Step  Step
	State string
}

// A Recorder writes ticks as a CSV log that "learn train" reads with no flags.
// The columns are episode, agent, dt, result, each input, state (if the brain has
// states), started and action. A list is one cell of JSON. It writes each row whole
// and at once, so a game that crashes loses none. It is not safe for concurrent use.
type Recorder struct {
	brain *Brain
	out   io.Writer
	cells []string
	err   error
}

// NewRecorder starts a log on w. It fails if an input has the name of one of the
// log's own columns.
func (b *Brain) NewRecorder(w io.Writer) (*Recorder, error) {
	before, after := []string{"episode", "agent", "dt", "result"}, []string{"state", "started", "action"}
	if len(b.def.States) == 0 {
		after = after[1:]
	}
	r := &Recorder{brain: b, out: w, cells: slices.Clone(before)}
	for _, in := range b.def.Inputs {
		if name := strings.ToLower(in.Name); slices.Contains(before, name) || slices.Contains(after, name) {
			return nil, fmt.Errorf("input %q has the name of one of the log's own columns; rename it", in.Name)
		}
		r.cells = append(r.cells, csvout.Cell(in.Name))
	}
	r.cells = append(r.cells, after...)
	return r, r.writeLine()
}

// Record adds a row. Record every tick, those without an action too, so that
// times add up. After a write has failed, every call returns that error.
func (r *Recorder) Record(row Row) error {
	r.cells = append(r.cells[:0], strconv.Itoa(row.Episode), strconv.Itoa(row.Agent))
	r.cells = append(r.cells, wording.Number(row.DT), row.Result.String())
	for i := range r.brain.def.Inputs {
		r.cells = append(r.cells, r.brain.def.Inputs[i].cell(row.Inputs, i))
	}
	if len(r.brain.def.States) > 0 {
		r.cells = append(r.cells, csvout.Cell(row.State))
	}
	r.cells = append(r.cells, strconv.FormatBool(row.Step.Started), csvout.Cell(row.Step.Action))
	return r.writeLine()
}

// Flush flushes the log's writer, if that keeps a buffer, as a [bufio.Writer] does. It
// returns the first error that a write gave.
func (r *Recorder) Flush() error {
	if buffered, ok := r.out.(interface{ Flush() error }); ok && r.err == nil {
		r.err = buffered.Flush()
	}
	return r.err
}

func (r *Recorder) writeLine() error {
	if r.err == nil {
		_, r.err = io.WriteString(r.out, strings.Join(r.cells, ",")+"\n")
	}
	return r.err
}

// cell spells the value of the i-th input in a row.
func (in *Input) cell(row Inputs, i int) string {
	switch {
	case in.isList():
		return listCell(in.Fields, row.List(i, len(in.Fields)))
	case i >= len(row):
		return ""
	case in.Type == TypeEnum:
		return csvout.Cell(in.format(row[i]))
	}
	return in.format(row[i])
}

// listCell spells a list as a JSON array of objects, in one CSV cell.
func listCell(fields []Input, values []float64) string {
	var things []string
	members := make([]string, len(fields))
	for thing := range slices.Chunk(values, len(fields)) {
		for i, x := range thing {
			members[i] = jsonText(fields[i].Name) + ":" + jsonValue(&fields[i], x)
		}
		things = append(things, "{"+strings.Join(members, ",")+"}")
	}
	return `"[` + strings.ReplaceAll(strings.Join(things, ","), `"`, `""`) + `]"`
}

func jsonValue(field *Input, x float64) string {
	switch {
	case math.IsNaN(x):
		return "null"
	case field.Type == TypeEnum:
		return jsonText(field.format(x))
	case math.IsInf(x, 1):
		return "1e999"
	case math.IsInf(x, -1):
		return "-1e999"
	}
	return field.format(x)
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

// unlistedText stands in logs and traces for a value that its enum does not list.
const unlistedText = "(other)"

// format spells a value of the input as logs do.
func (in *Input) format(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case in.Type == TypeBool:
		return strconv.FormatBool(v == 1)
	case in.Type != TypeEnum:
		return wording.Number(v)
	case v >= 0 && v < float64(len(in.Values)):
		return in.Values[int(v)]
	}
	return unlistedText
}
