package role

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/evidence"
	"github.com/playtree/playtree/dataset/internal/group"
	"github.com/playtree/playtree/internal/column"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A Reason completes "it is left out as ...".
type Reason string

// The reasons that several stages know.
const (
	Constant Reason = "constant"
	Empty    Reason = "empty"
	Personal Reason = "personal data"

	anID       Reason = "an id, new on nearly every row"
	freeText   Reason = "free text"
	tooVaried  Reason = "free text or an id, with too many values to keep"
	anOutcome  Reason = "an outcome of the action"
	aControl   Reason = "another of the player's controls"
	aTwin      Reason = "another player's action, chosen on the same frame"
	theEpisode Reason = "the episode"
	aStep      Reason = "the time since the last row"
	aTimestamp Reason = "a timestamp"
	aCounter   Reason = "a counter of rows or frames"
	anIndex    Reason = "an index"
)

// Heading returns the reason under which a note lists a field that was left out,
// or "" for a recorder's own columns, which nobody expects to be inputs.
func (l *Log) Heading(f *Field) Reason {
	switch {
	case l.isRecorders(f):
		return ""
	case slices.Contains([]Reason{theEpisode, aTimestamp, aCounter, anIndex, aStep}, f.LeftOut):
		return "marking episodes or time"
	}
	return f.LeftOut
}

// isTwinOf reports whether f is for one player what part is for another.
func (f *Field) isTwinOf(part *Field) bool {
	isBool := func(f *Field) bool { return f.Survey.Type == runtime.TypeBool } // "p1_X" is a button, "p2_x" a place
	return isBool(f) == isBool(part) && areTwins(part.Raw.Name, f.Raw.Name)
}

// isOutcome reports whether a column's name, or the words in a column of results,
// show that it comes of the action.
func isOutcome(f *Field) bool {
	const ends = "win won lose loss lost draw tie victory defeat"
	words := f.Raw.Words()
	return isOutcomeName(f.Raw.Name) || cell.OneOf(cell.Lower(f.Raw.Name), "result status") &&
		slices.ContainsFunc(words, func(text string) bool { return cell.OneOf(cell.Lower(text), ends) })
}

// MayBeInput reports whether a field could become an input, as far as its name
// tells. Only then is a cell that does not fit its type a fault.
func MayBeInput(f *Field) bool {
	name := f.Raw.Name
	hasRole := isIDName(name) || IsEpisodeName(name) || isAgentName(name) || isOutcomeName(name)
	return f.Use || f.Given == "" && !hasRole && !isPersonal(f)
}

// leaveOutPlain says which columns are no inputs, whatever the order of the rows.
func (l *Log) leaveOutPlain() {
	controls, grouped := otherControls(l.Fields, l.Choice.Parts), l.Fields.Given(Weight) != nil
	for _, f := range l.Fields {
		switch f.LeftOut = ""; {
		case f.Use || f.Declared != nil:
		case f.Given != "":
			f.LeftOut = Reason("given to --" + f.Given)
		case slices.Contains(l.Choice.Details, f):
			f.LeftOut = "a detail of the action"
		case isPersonal(f):
			f.LeftOut = Personal
		case f.Column == nil:
			f.LeftOut = tooVaried
		case f.Enum:
		case f.Column.Missing == l.Rows:
			f.LeftOut = Empty
		case column.IsConstant(f.Column):
			f.LeftOut = Constant
		case slices.Contains(controls, f):
			f.LeftOut = aControl
		case slices.ContainsFunc(l.Choice.Parts, f.isTwinOf):
			f.LeftOut = aTwin
		case isOutcome(f) || l.Action != nil && echoesAction(f.Column, l.Action):
			f.LeftOut = anOutcome
		default:
			f.LeftOut = uniqueness(f.Column, grouped)
		}
	}
}

// MemberReason returns why a member of a list is no input, or "". It shares the lot
// of a slot that was given to a flag, or that gives the action away.
func MemberReason(member *Field) Reason {
	for _, slot := range member.Slots {
		if slot.Given != "" || slices.Contains([]Reason{Personal, anOutcome, aControl, aTwin}, slot.LeftOut) {
			return slot.LeftOut
		}
	}
	switch c := member.Column; {
	case c == nil:
		return tooVaried
	case c.Name == "":
		return "without a name"
	case member.Use:
		return ""
	case isPersonal(member):
		return Personal
	case c.Missing == c.Len():
		return Empty
	case isIDName(c.Name):
		return "an id"
	}
	return uniqueness(member.Column, false)
}

// uniqueness returns why a column's values are too many to learn from, or "".
func uniqueness(c *column.Column, grouped bool) Reason {
	if c.Type == runtime.TypeInteger && isIDName(c.Name) && !isIndexName(c.Name) && c.Len() >= 8 && nearlyUnique(c) {
		return anID
	}
	present, distinct, spaces := c.Len()-c.Missing, len(c.Values), 0
	for _, value := range c.Values {
		spaces += strings.Count(value, " ")
	}
	unique := 10*distinct >= 9*present
	isVaried := 2*distinct > present
	isRemark := isTextName(c.Name) && (spaces >= 2*distinct || isVaried && (spaces > 0 || 2*present < c.Len()))
	isUnnamedID := !grouped && (unique && present >= 12 || isVaried && present >= 200)
	switch {
	case c.Type != runtime.TypeEnum:
	case isRemark || isVaried && spaces >= 3*distinct:
		return freeText
	case isUnnamedID || isIDName(c.Name) && unique && present > 2:
		return anID
	}
	return ""
}

// nearlyUnique judges by the first rows.
func nearlyUnique(c *column.Column) bool {
	rows := min(c.Len(), firstRows)
	return 10*group.Of(c, rows).Count() >= 9*rows
}

// echoesAction reports whether a column shows what the agent does: another form of the
// action, an animation or a speed that goes with it, or words that are named after it.
// What another does, or what the agent is told to do, may be just what it follows.
func echoesAction(c, action *column.Column) bool {
	const motion = "vx vy vz vel velocity speed"
	const others = " enemy opponent opp foe other target leader ally boss p2 order ordered command request " +
		"requested hint goal"
	if cell.HasWord(c.Name, pastWords+others) {
		return false
	}
	if rest, ok := strings.CutPrefix(cell.Fold(c.Name), cell.Fold(action.Name)); isAbout(c.Name, action.Name) ||
		ok && c.Type == runtime.TypeBool && cell.NewMatcher(action.Values).Has(rest) {
		return ok && c.Type == runtime.TypeBool || evidence.Settles(c, action)
	}
	if column.IsNumeric(c) && saysOnly(c.Name, motion, "x y z self my me own agent") {
		return evidence.IsSetBy(c, action)
	}
	isAnimatorState := saysOnly(c.Name, "anim animation animator", "current state name id")
	if isAnimatorState || cell.OneOf(lastWord(c.Name), "anim animation clip sprite") {
		return !cell.HasWord(c.Name, "player") && evidence.Settles(c, action) || namesAction(c, action)
	}
	return namesAction(c, action)
}

// namesAction reports whether nine rows in ten hold a word with their action's
// name in it. Directions do not count: a ball on the left may be why it goes left.
func namesAction(c, action *column.Column) bool {
	const directions = "left right up down north south east west forward back none true false yes"
	if c.Type != runtime.TypeEnum {
		return false
	}
	rows, named, actions := 0, 0, map[int]bool{}
	for row := 0; row < c.Len() && rows-named <= firstRows/10; row += 1 + c.Len()/firstRows {
		name := action.Text(row)
		if name == "" || name == cell.NoAction {
			continue
		}
		if rows++; strings.Contains(cell.Fold(c.Text(row)), cell.Fold(name)) {
			named++
			_, numeral := cell.Numeral(name)
			if !numeral && len(name) > 2 && !cell.OneOf(cell.Lower(name), directions) {
				actions[action.Code(row)] = true
			}
		}
	}
	return len(actions) > 1 && 10*named >= 9*rows
}

// LastResort brings columns back to learn from, if all were left out: those that only
// seemed to be ids or text, or else those that are constant.
func (l *Log) LastResort() {
	if l.Fields.First(func(f *Field) bool { return f.LeftOut == "" }) != nil {
		return
	}
	spare := l.Fields.Filter(func(f *Field) bool {
		return f.Column != nil && len(f.Column.Values) <= 1000 && !isIDName(f.Raw.Name) && !isIndexName(f.Raw.Name)
	})
	kept := spare.Filter(func(f *Field) bool { return f.LeftOut == anID || f.LeftOut == freeText })
	if len(kept) == 0 {
		if kept = spare.Filter(func(f *Field) bool { return f.LeftOut == Constant }); len(kept) > 0 {
			l.Warnf("no input ever changes, so none can explain the action: %s", wording.Names(kept.Names()))
		}
	}
	for _, f := range kept {
		f.LeftOut = ""
	}
}
