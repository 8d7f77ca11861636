package role

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// ActionNames are the names that give a header away.
var ActionNames = []string{"action", "class", "label"}

// A Choice is the columns that make the action.
type Choice struct {
	Parts Fields
	// Prefix starts the parts' names where they are one vector, as "action." does.
	Prefix string
	// Details are the other members of an action that was an object.
	Details Fields
	// why says how a guess was made. It is "" where there is no doubt.
	why string

	rank rank
}

// Name returns what the whole action is called.
func (c Choice) Name() string {
	return cmp.Or(strings.TrimRight(c.Prefix, "._["), strings.Join(c.Parts.Names(), ","))
}

// Label returns what one part is called within the action.
func (c Choice) Label(part *Field) string {
	return strings.TrimSuffix(part.Raw.Name[len(c.Prefix):], "]")
}

// A rank says how surely a column is the action.
type rank int

const (
	unlikely   rank = iota
	amounts         // many numbers, under a name that says nothing
	possible        // a few values
	worded          // words such as "attack" and "left", or one button
	likely          // "class", "direction", "p1_move", buttons, sticks
	usual           // "move", "decision", "label", "action_taken"
	holdsBrain      // its values are the actions of the brain given
)

// ChooseAction finds the columns that make the action, and marks them so. refs are the
// user's names for them. With EveryRow there may be none.
func (l *Log) ChooseAction(refs []string) (err error) {
	const columnsPerRow = 50
	c, isNamed := NamedAction(l.Fields)
	switch {
	case l.Named != nil:
		c = Choice{Parts: l.Named}
		if name := c.Parts[0].Raw.Name; len(refs) == 1 && strings.HasPrefix(cell.Lower(name), cell.Lower(refs[0])+".") {
			c.Prefix = name[:len(refs[0])+1]
		}
	case isNamed || l.EveryRow:
	case len(l.Fields) > columnsPerRow*l.Rows && l.Fields[0].Raw.Headerless:
		err = l.Errorf("it has no header, and only %s for its many columns", wording.Counted(l.Rows, "row"))
		err = hint.With(err, "a log has a row for each frame, and this may have a column for each")
	default:
		c, err = l.guessAction()
	}
	for _, f := range c.Parts {
		f.Given = Action
	}
	if parts := c.Parts.Names(); c.why != "" && len(parts) == 1 {
		l.Notef("the action is column %q, %s (--action picks another)", parts[0], c.why)
	} else if c.why != "" {
		l.Notef("the action is made of columns %s, %s (--action picks others)", wording.Names(parts), c.why)
	}
	l.Choice = c
	return err
}

// NamedAction returns the column, or the vector, that is called "action".
func NamedAction(fields Fields) (Choice, bool) {
	open := fields.Filter(mayAct)
	if f := open.First(func(f *Field) bool { return cell.Lower(f.Raw.Name) == "action" }); f != nil {
		return Choice{Parts: Fields{f}}, true
	}
	for _, prefix := range []string{"action.", "action_", "action[", "actions."} {
		if c, ok := vector(open, prefix); ok {
			return c, true
		}
	}
	return Choice{}, false
}

func mayAct(f *Field) bool { return f.Given == "" && !f.Use && f.Declared == nil }

// guessAction returns the column that is clearly the likeliest. Otherwise the error
// lists those that could be.
func (l *Log) guessAction() (Choice, error) {
	choices := l.candidates(l.Fields.Filter(mayAct))
	if len(choices) == 0 {
		return Choice{}, hint.With(l.Errorf("there is no action column"),
			"name it with --action; the columns are "+wording.Names(l.Fields.Names()))
	}
	// The last column has a claim of its own, unless inputs of the brain follow it.
	shown := l.Fields.Filter(func(f *Field) bool { return f.Given == "" })
	last := slices.IndexFunc(choices, func(c Choice) bool { return slices.Contains(c.Parts, shown[len(shown)-1]) })
	top := slices.MaxFunc(choices, func(a, b Choice) int { return int(a.rank - b.rank) })
	rivals := slices.DeleteFunc(slices.Clone(choices), func(c Choice) bool { return c.rank < top.rank })
	words := slices.IndexFunc(rivals, Choice.holdsWords)
	if len(rivals) == 2 && words >= 0 && !rivals[1-words].holdsWords() &&
		isAbout(rivals[1-words].Name(), rivals[words].Name()) {
		top, rivals = rivals[words], rivals[words:words+1] // "move_name" beside "move_id"
	}
	switch {
	case len(rivals) == 1 && (top.rank > likely || top.rank == likely && last < 0):
		return top, nil
	case len(rivals) == 1 && last < 0 && top.holdsWords():
		top.why = "as the likeliest"
		return top, nil
	case last >= 0 && choices[last].holdsScores() && slices.ContainsFunc(choices, Choice.holdsWords):
	case last >= 0 && choices[last].holdsAgainst(top, len(rivals)):
		return choices[last], nil
	}
	return Choice{}, hint.With(l.Errorf("it is not clear which column is the action"),
		"name it: "+listChoices(choices, last))
}

func (c Choice) holdsWords() bool { return c.Parts[0].Survey.Type == runtime.TypeEnum }

// holdsScores reports whether a column that no name speaks for has a few numbers
// with gaps between them, such as 0, 5 and 12. Codes for actions follow each other.
func (c Choice) holdsScores() bool {
	s := c.Parts[0].Survey
	return c.rank == possible && s.Type == runtime.TypeNumber && s.Numbers.Whole &&
		s.Numbers.Max-s.Numbers.Min >= 2*float64(len(s.Distinct(fewNumbers)))
}

// holdsAgainst reports whether the last column is the action, though others may
// have as good a claim: a name such as "direction" and words such as "left" are
// as often those of an input.
func (c Choice) holdsAgainst(top Choice, rivals int) bool {
	switch c.rank {
	case likely:
		return top.rank == likely && (len(c.Parts) == 1 || rivals == 1)
	case worded:
		return top.rank == worded || top.rank == likely && len(top.Parts) == 1
	case possible:
		return top.rank == possible || top.rank == worded && c.holdsWords()
	case unlikely, amounts, usual, holdsBrain:
	}
	return false
}

const byName = "by its name"

// fewNumbers is the most different numbers that may be codes for actions.
const fewNumbers = 32

// candidates returns the columns, and groups of them, that could be the action.
func (l *Log) candidates(open Fields) []Choice {
	var choices []Choice
	varies := func(f *Field) bool { return len(f.Survey.Distinct(1)) > 1 }
	runs := slices.DeleteFunc(buttonRuns(open), func(run Fields) bool { return run.First(varies) == nil })
	if sent := open.Filter(l.isSent); len(sent) > 0 {
		pressed := cell.NewMatcher(strings.Split(strings.Join(l.Actions(), "+"), "+"))
		runs = slices.DeleteFunc(runs, func(run Fields) bool { return !slices.ContainsFunc(run.Names(), pressed.Has) })
		parts := slices.Concat(sent, slices.Concat(runs...))
		return []Choice{{Parts: parts, why: "as in the brain", rank: holdsBrain}}
	}
	for _, run := range runs {
		choices = append(choices, Choice{Parts: run, why: "as buttons side by side", rank: likely})
	}
	// One brain for the buttons and one for the stick read better than one for both.
	if axes := open.Filter(func(f *Field) bool { return isAxis(f) && varies(f) }); len(axes) > 0 && len(runs) == 0 {
		choices = append(choices, Choice{Parts: axes, why: byName, rank: likely})
	}
	if n := len(open); n > 0 {
		name := cell.Lower(open[n-1].Raw.Name)
		stem := strings.TrimRight(name, "0123456789")
		if stem != name && strings.HasSuffix(stem, ".") && !isOutcomeName(stem) {
			if c, ok := vector(open, stem); ok && c.Parts[0].Survey.Type == runtime.TypeBool {
				c.why, c.rank = "as the last", possible
				choices = append(choices, c)
			}
		}
	}
	actions := cell.NewMatcher(l.Actions())
	grouped := slices.Concat(lists.Map(choices, func(c Choice) Fields { return c.Parts })...)
	for _, f := range open.Without(grouped...) {
		if c := rate(f, open, l.Rows, actions); c.rank > unlikely && !isAxis(f) {
			choices = append(choices, c)
		}
	}
	return choices
}

// rate judges one column by its name and its values. actions are those of the brain.
func rate(f *Field, open Fields, rows int, actions *cell.Matcher) Choice {
	const manyWords = 4096
	const verbs = "up down left right forward straight idle wait stay stop walk run jump move turn attack shoot " +
		"fire flee retreat chase patrol wander search hide heal block dodge defend reload " +
		"hit stand fold call raise accelerate brake"
	name, s := f.Raw.Name, f.Survey
	named := nameRank(name)
	if isOutcome(f) && named == unlikely || isPersonal(f) || s.Time || f.Raw.Overflow || cell.HasWord(name, pastWords) {
		return Choice{}
	}
	values := s.Distinct(fewNumbers)
	isVerb := func(text string) bool { return cell.HasWord(text, verbs) }
	// Without an x, "y" is what data scientists call the column to learn.
	measure := isMeasureName(name) && (name != "y" || open.Named("x") != nil)
	few := len(values) <= fewNumbers && !measure && (s.Numbers.Whole || 3*len(values) <= rows)
	if s.Type == runtime.TypeEnum {
		few = len(values) <= manyWords && (2*len(values) <= rows || rows < 50)
	}
	c := Choice{Parts: Fields{f}, why: byName}
	held := 0
	for row := range min(rows, 50) {
		held += cell.Bit(actions.Has(f.Raw.Text(row)))
	}
	switch {
	case 2*held > min(rows, 50) && (s.Type == runtime.TypeEnum || named > unlikely):
		c.rank, c.why = holdsBrain, "as it holds the brain's actions"
	case len(values) < 2 && rows > 1:
	case named > unlikely && (few || cell.HasWord(name, "action")):
		c.rank = named
	case isTimeName(name) || IsEpisodeName(name) || isAgentName(name) ||
		isCounterName(name) && !cell.OneOf(cell.Lower(name), "turn step") ||
		cell.OneOf(lastWord(name), "started alive dead died crashed collision survived success"):
	case !few && s.Type != runtime.TypeEnum && !measure:
		c.rank = amounts
	case !few:
	case s.Type == runtime.TypeEnum && 2*lists.Count(values, isVerb) > len(values) || isButton(f, false):
		c.rank, c.why = worded, "as the last"
	default:
		c.rank, c.why = possible, "as the last"
	}
	return c
}

// vector looks for an action that was an array or an object, among the columns
// whose names start with prefix.
func vector(open Fields, prefix string) (Choice, bool) {
	parts := open.Filter(func(f *Field) bool {
		return len(f.Raw.Name) > len(prefix) && strings.EqualFold(f.Raw.Name[:len(prefix)], prefix)
	})
	bools := len(parts) > 1 && parts.First(func(f *Field) bool { return f.Survey.Type != runtime.TypeBool }) == nil
	if len(parts) == 0 || !bools && !strings.HasSuffix(prefix, ".") {
		return Choice{}, false
	}
	kind := parts.First(func(f *Field) bool {
		return cell.OneOf(cell.Lower(f.Raw.Name[len(prefix):]), "name type kind id")
	})
	if kind != nil && !bools {
		return Choice{Parts: Fields{kind}, Details: parts.Without(kind)}, true
	}
	return Choice{Parts: parts, Prefix: parts[0].Raw.Name[:len(prefix)]}, true
}

// listChoices spells the flag for each of the likeliest choices, and for the last.
func listChoices(choices []Choice, last int) string {
	const most = 6
	sorted := slices.Clone(choices)
	if last >= 0 {
		sorted[last].rank = max(sorted[last].rank, likely)
	}
	slices.SortStableFunc(sorted, func(a, b Choice) int { return int(b.rank - a.rank) })
	var flags []string
	for _, c := range sorted[:min(len(sorted), most)] {
		if c.rank < sorted[0].rank && (c.rank == amounts || c.rank == possible && len(flags) > 1) {
			continue
		}
		ref := strings.Join(c.Parts.Names(), ",")
		if strings.ContainsAny(ref, " ()[]<>&|;*?'$#") {
			ref = strconv.Quote(ref)
		}
		if values := c.Parts[0].Survey.Distinct(3); len(c.Parts) == 1 {
			ref += fmt.Sprintf(" (%s)", wording.Clip(strings.Join(values[:min(len(values), 3)], ", ")))
		}
		flags = append(flags, "--action "+ref)
	}
	return strings.Join(flags, ", or ")
}
