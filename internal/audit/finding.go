package audit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Kind is a kind of finding.
type Kind string

// The kinds of finding.
const (
	MovedThreshold Kind = "threshold"      // a threshold, a time or a count; see [Finding.Threshold]
	ChangedOdds    Kind = "odds"           // see [Finding.Shares]
	MissingBranch  Kind = "missing_branch" // the design has a branch, a transition or a test that play lacks
	ExtraBranch    Kind = "extra_branch"   // play has a branch that the design lacks
	ChangedAction  Kind = "action"         // play does something else on one of the design's branches
	UnusedInput    Kind = "unused_input"   // an extra branch on an input that the design never looks at
	FallbackHit    Kind = "fallback"       // no branch applied, so a fallback ran
	Misfit         Kind = "misfit"         // play that neither the design nor another finding explains
	OtherChoice    Kind = "choice"         // one set of play chooses differently from another; see [Finding.Choice]
)

// A Finding is one way in which play differs from a design.
type Finding struct {
	Kind Kind `json:"kind"`
	// ID names the finding by what it is about, and so outlasts edits to other lines.
	ID string `json:"id"`
	// Line is the design's. In an editor's tree, Node is the editor's node, and File
	// names its file unless that is the main one.
	Line int    `json:"line"`
	File string `json:"file,omitempty"`
	Node string `json:"node,omitempty"`
	// Text is the finding in a sentence, without its line and its rows.
	Text  string `json:"text"`
	State string `json:"state,omitempty"`
	// When is the region that it covers, as a test in the .tree language, for
	// an agent that reaches Line. It may be empty.
	When string `json:"when,omitempty"`
	// Rows counts the log's rows that it covers. Decisions counts the times that
	// play decided otherwise there or, for odds, the rolls.
	Rows      float64 `json:"rows"`
	Decisions float64 `json:"decisions"`
	// Designed and Played are the shares of the actions there.
	Designed Odds `json:"designed"`
	Played   Odds `json:"played"`
	// Example is the design's inputs on one row that shows it, and Place says
	// where that row is.
	Example Example `json:"example"`
	Place   string  `json:"place,omitempty"`
	// Row is that row's position in the table.
	Row int `json:"-"`
	// LinesA and LinesB are the lines to light up in each of two brains. An audit sets only LinesA.
	LinesA []int `json:"lines_a,omitempty"`
	LinesB []int `json:"lines_b,omitempty"`

	Threshold *Threshold `json:"threshold,omitempty"`
	Shares    []Share    `json:"shares,omitempty"`
	Choice    *Choice    `json:"choice,omitempty"`
	// Share is how much of the play a Misfit or an OtherChoice is, from 0 to 1. Stretches lists
	// the first hundred, where it crowds into stretches of time.
	Share     float64   `json:"share,omitempty"`
	Stretches []Stretch `json:"stretches,omitempty"`
	// Branch is the .tree text of an extra branch, to go at Line.
	Branch string `json:"branch,omitempty"`
	// Accepted says that a team has decided to live with it.
	Accepted bool `json:"accepted,omitempty"`
	// Edits are the numbers that would make the design agree.
	Edits []Edit `json:"-"`

	// at is where the design says otherwise, and samples are some of the rows.
	at      core.Text
	samples []int32
}

// String returns the finding as one line: "line 12: ... (1,840 decisions)".
func (f Finding) String() string {
	return fmt.Sprintf("%s: %s (%s)", f.Where(), f.Text, f.Count())
}

// Where returns the finding's place: "line 12", or in an editor's tree "melee.tres line 12 (InRange)".
func (f Finding) Where() string {
	where := strings.TrimSpace(fmt.Sprintf("%s line %d", f.File, f.Line))
	if f.Node != "" {
		where += " (" + f.Node + ")"
	}
	return where
}

// Count returns how much play the finding covers: "620 rolls", "57 decisions" or
// "57 decisions, 1,204 frames".
func (f Finding) Count() string {
	switch {
	case f.Kind == ChangedOdds:
		return wording.Counted(f.Decisions, "roll")
	case f.Rows > f.Decisions:
		return wording.Counted(f.Decisions, "decision") + ", " + wording.Counted(f.Rows, "frame")
	}
	return wording.Counted(f.Decisions, "decision")
}

// LinesIn returns the lines that another brain reaches on some of a finding's rows.
func LinesIn(other *replay.Model, f Finding) []int { return scores.LinesAt(other, f.samples) }

// A Stretch is some time in one life that the design cannot have played.
type Stretch struct {
	Agent   string `json:"agent,omitempty"`
	Episode string `json:"episode,omitempty"`
	// From and To are seconds, or rows in a log without a clock. Place says where the first row is.
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Place string  `json:"place,omitempty"`
}

// An Edit is a new value for one of a design's numbers.
type Edit struct {
	// Number counts as in design.Spot.
	Number int     `json:"-"`
	Line   int     `json:"line"`
	From   float64 `json:"from"`
	To     float64 `json:"to"`
	// Name is the constant, what is tested, the branch of a "random", or a word such as "cooldown".
	Name string `json:"name"`
}

// A Threshold is a number that play has elsewhere than the design.
type Threshold struct {
	// Input is what is tested. It is empty for a count, and for a timer, which is in seconds.
	Input string  `json:"input,omitempty"`
	Const string  `json:"const,omitempty"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	// Any value from Low to High fits the play about as well as To.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Around is the play that met the test, near both values, in order. Of a
	// long log it is a sample.
	Around []Bin `json:"around,omitempty"`
}

// A Bin counts the actions that began with a value from Low up to High.
type Bin struct {
	Low     float64            `json:"low"`
	High    float64            `json:"high"`
	Actions map[string]float64 `json:"actions"`
}

// A Share is how often one branch of a "random" is picked, from 0 to 1.
type Share struct {
	Line int `json:"line"`
	// Name is the branch's first action, or the tree that it uses.
	Name     string  `json:"name"`
	Designed float64 `json:"designed"`
	Played   float64 `json:"played"`
	// Low and High bound Played with 95% confidence.
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Rolls float64 `json:"rolls"`
}

// A Choice is how often a set takes an action in a finding's region, beside the rest.
type Choice struct {
	Action string `json:"action"`
	Set    Rate   `json:"set"`
	Rest   Rate   `json:"rest"`
}

// A Rate is one side of a [Choice].
type Rate struct {
	Name string `json:"name"`
	// Share is from 0 to 1, and is weighted to the situations that both sides met.
	Share float64 `json:"share"`
	// Met counts the sessions that were in the region, and Often those of them whose own
	// share is nearer to the higher side's.
	Met   int `json:"met"`
	Often int `json:"often"`
}

// Odds maps actions to their odds. An action that cannot happen is left out.
type Odds map[string]float64

// String returns the likeliest actions first, as "run 75%, taunt 25%", or a
// certain action's name alone.
func (o Odds) String() string {
	const most = 4
	names := likeliestFirst(o)
	if len(names) == 1 {
		return names[0]
	}
	var parts []string
	rest := 0.0
	for i, name := range names {
		if i < most-1 || len(names) == most {
			parts = append(parts, name+" "+wording.Percent(o[name]))
		} else {
			rest += o[name]
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("%d others %s", len(names)-most+1, wording.Percent(rest)))
	}
	return strings.Join(parts, ", ")
}

// Example maps inputs to values: a float64, a bool, an enum's string, nil for a
// missing value, or for a list a []Example with the fields of each thing.
type Example map[string]any

// ExampleAt returns the brain's inputs on a row.
func ExampleAt(play *replay.Play, row int32) Example {
	inputs := lowering.Of(play.Brain).Def.Inputs
	return ExampleOf(inputs, play.Fill(make(runtime.Inputs, len(inputs)), row))
}

// ExampleOf names the values of some inputs.
func ExampleOf(inputs []runtime.Input, point runtime.Inputs) Example {
	e := make(Example, len(inputs))
	for i, in := range inputs {
		switch x := point[i]; {
		case in.Type == runtime.TypeList:
			things := []Example{}
			for thing := range slices.Chunk(point.List(i, len(in.Fields)), len(in.Fields)) {
				things = append(things, ExampleOf(in.Fields, thing))
			}
			e[in.Name] = things
		case math.IsNaN(x), in.Type == runtime.TypeEnum && x < 0:
			e[in.Name] = nil
		case in.Type == runtime.TypeEnum:
			e[in.Name] = in.Values[int(x)]
		case in.Type == runtime.TypeBool:
			e[in.Name] = x == 1
		default:
			e[in.Name] = x
		}
	}
	return e
}
