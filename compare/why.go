package compare

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/exact/odds"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

// A Question picks one moment of a log for [Why].
type Question struct {
	// At is in seconds: by the log's clock, or else the sum of the agent's dt. In a log with
	// neither it counts the agent's rows from 1. The moment is the last row up to then.
	At float64
	// Who is the agent, as the log names it. It may be empty if there is only one.
	Who string
	// Episode counts the log's episodes from 1. 0 means the first that has the moment.
	Episode int
}

// An Explanation is what [Why] found.
type Explanation struct {
	Agent   string `json:"agent,omitempty"`
	Episode int    `json:"episode"`
	// Others lists the later episodes that have the moment too, if none was asked for.
	Others []int `json:"other_episodes,omitempty"`
	Moment
	// Lead are the earlier ticks that chose the branches which the agent is still in, the
	// latest last. They show why the others were passed over.
	Lead []Moment `json:"lead"`
	// Before are the decisions just before this moment, the latest last, without their paths.
	Before []Moment `json:"before"`
	// Timed says that times are in seconds. Otherwise they count the agent's rows.
	Timed bool `json:"-"`
}

// A Moment is one recorded tick.
type Moment struct {
	Time float64 `json:"time"`
	// Place says where its row is.
	Place string `json:"place"`
	State string `json:"state,omitempty"`
	// Action is the log's. Line is that of the brain's node which gave it, or 0.
	Action string  `json:"action"`
	Line   int     `json:"line"`
	Inputs Example `json:"inputs"`
	// Agrees says that the brain gives that action, give or take what logging can do.
	// Otherwise Path leads to Expected instead, and Remark says so in a sentence.
	Agrees   bool   `json:"agrees"`
	Expected string `json:"expected,omitempty"`
	Remark   string `json:"remark,omitempty"`
	Path     []Step `json:"path,omitempty"`
}

// A Step is one line that a tick took, with the values tested.
type Step struct {
	Tree string `json:"tree,omitempty"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// recentDecisions is how many an explanation looks back on, its own included.
const recentDecisions = 6

// Why explains one recorded moment. It replays the brain along the agent's rows, so the
// path has the timers as they stood and the dice as they fell.
func Why(ctx context.Context, brain *runtime.Brain, log *dataset.Table, q Question) (*Explanation, error) {
	play, err := playOf(ctx, brain, log)
	if err != nil {
		return nil, err
	}
	times := timeline.Times(play.Table)
	rows, err := findMoments(play.Log, times, q)
	if err != nil {
		return nil, err
	}
	model, row := play.Design(), rows[0]
	var at *replay.Mark
	lives := log.Lives()
	life := lives[slices.IndexFunc(lives, func(life dataset.Life) bool { return slices.Contains(life.Rows, row) })]
	model.Marks(life, recentDecisions, func(m replay.Mark) {
		if at == nil && m.Deed >= row {
			at = new(m)
		}
	})
	switch place := log.Place(int(row)); {
	case !log.Chosen(int(row)):
		return nil, fmt.Errorf("%s: --where leaves this row out", place)
	case at == nil || play.HasStates() && at.Deed != row && play.StateAt(row) == replay.None:
		return nil, fmt.Errorf("%s: the agent is in a state that the brain lacks, or has yet to act", place)
	}
	e := explain(model, *at, times)
	for _, other := range rows[1:] {
		e.Others = append(e.Others, play.WhoAt(other).Episode)
	}
	return e, ctx.Err()
}

// explain puts a frame and what led up to it into words.
func explain(model *replay.Model, at replay.Mark, times []float64) *Explanation {
	who := model.Play.WhoAt(at.Deed)
	e := &Explanation{Agent: who.Agent, Episode: who.Episode, Before: []Moment{}}
	e.Timed = timeline.HasTimes(model.Play.Table)
	e.Moment = moment(model, &at.Step, times)
	e.Lead = lists.Map(model.Lead(at), func(s replay.Step) Moment { return moment(model, &s, times) })
	for _, s := range at.Decisions {
		if m := moment(model, &s, times); s.Deed != at.Deed {
			m.Path = nil
			e.Before = append(e.Before, m)
		}
	}
	return e
}

var remarks = map[replay.Fault]string{
	replay.Repeated:   "The action before must have ended and begun again, which the log does not show.",
	replay.Rounded:    "A value or a time is so near its threshold that the log's rounding decides.",
	replay.Dropped:    "The row before seems to be missing from the log.",
	replay.Late:       "The log is a frame behind the brain here.",
	replay.Overstayed: "The brain would not have done this.",
	replay.Missed:     "The brain would not have done this.",
}

func moment(model *replay.Model, s *replay.Step, times []float64) Moment {
	play, told := model.Play, model.Narrate(s)
	m := Moment{
		Time:   times[s.Deed],
		Place:  play.Place(int(s.Deed)),
		State:  model.States[s.After.State].Name,
		Action: odds.Name(play.Actions, s.Action),
		Inputs: audit.ExampleAt(play, s.Row),
		Agrees: s.Fault < replay.Overstayed,
		Remark: remarks[s.Fault],
		Path:   lists.Map(told.Path, func(r runtime.Reason) Step { return Step(r) }),
	}
	if s.After.Leaf != replay.None && s.After.Action == s.Action && m.Agrees {
		m.Line = model.Nodes[s.After.Leaf].Origin.Line
	}
	if told.Action != s.Action {
		m.Expected = odds.Name(play.Actions, told.Action)
	}
	return m
}

// findMoments returns the row that a question means in each episode.
func findMoments(log *replay.Log, times []float64, q Question) (found []int32, err error) {
	const slack = 1e-4 // for times that were added up from rounded steps
	if q.Who != "" {
		at, ok := cell.NewMatcher(log.AgentNames).Find(q.Who)
		if !ok {
			return nil, hint.With(fmt.Errorf("the log has no agent %q", q.Who), agentsHint(log.AgentNames))
		}
		q.Who = log.AgentNames[at]
	}
	var agents []string
	first, last := math.Inf(1), math.Inf(-1)
	for _, rows := range log.Sequences() {
		who := log.WhoAt(rows[0])
		if q.Who != "" && who.Agent != q.Who || q.Episode != 0 && who.Episode != q.Episode {
			continue
		}
		start, end := times[rows[0]], times[rows[len(rows)-1]]
		first, last = min(first, start), max(last, end)
		// A row stands for the time up to the next, so the first and the last reach one step further.
		if step := (end-start)/float64(max(1, len(rows)-1)) + slack; q.At >= start-step && q.At <= end+step {
			after := sort.Search(len(rows), func(i int) bool { return times[rows[i]] > q.At+slack })
			found, agents = append(found, rows[max(0, after-1)]), append(agents, who.Agent)
		}
	}
	switch at, agents := wording.Number(q.At), lists.Distinct(agents); {
	case first > last:
		return nil, fmt.Errorf("the log has no such play in episode %d", q.Episode)
	case len(found) == 0:
		advice := fmt.Sprintf("that play runs from %s to %s", wording.Number(first), wording.Number(last))
		return nil, hint.With(fmt.Errorf("the log has no row at %s", at), advice)
	case len(agents) > 1:
		return nil, hint.With(fmt.Errorf("%d agents have a row at %s", len(agents), at), agentsHint(agents))
	}
	return found, nil
}

func agentsHint(names []string) string {
	if len(names) == 0 {
		return "it names no agents; leave --who out, or name their column with --agent"
	}
	return "--who picks one of " + wording.Some(names, 8)
}
