package role

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/dataset/internal/action"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// The words in the names of a player's controls. All of a name's words must be
// among them: "left_held" is a button, and "wall_left" is not.
const (
	buttonWords = "up down left right forward back backward jump fire shoot attack block dash dodge roll punch " +
		"kick crouch duck sprint boost reload interact parry flap thrust accelerate brake select start space shift ctrl"
	pressWords = "held pressed press hold key keys btn button buttons input inputs pad dpad gamepad controller"
	axisWords  = "stick joystick thumbstick joy axis steer steering throttle brake trigger gas accelerator lx ly " +
		"rx ry lt rt"
	controlWords = pressWords + " is move turn arrow p1 p2 player player1 player2"
)

// isButton reports whether a field is a bool with the name of a button. A lone
// letter, as in "p1_A", passes only beside such a one.
func isButton(f *Field, letters bool) bool {
	all := cell.Tokens(f.Raw.Name)
	if f.Survey.Type != runtime.TypeBool || len(all) == 0 {
		return false
	}
	isHeld := cell.HasWord(strings.TrimRight(f.Raw.Name, "0123456789"), "held pressed btn button")
	if isHeld && !cell.HasWord(f.Raw.Name, pastWords+" has near item weapon ball flag enemy") {
		return true
	}
	words := slices.DeleteFunc(all, func(w string) bool { return len(strings.TrimRight(w, "0123456789")) <= 1 })
	return letters && len(words) == 0 || onlyWords(words, buttonWords+" "+controlWords) &&
		(letters || cell.HasWord(f.Raw.Name, buttonWords) || cell.OneOf(words[0], pressWords))
}

// isAxis reports whether a field holds the numbers of a stick, a wheel or a trigger.
func isAxis(f *Field) bool {
	const parts = "left right l r x y angle value wheel "
	name, n := f.Raw.Name, f.Survey.Numbers
	// "move_x" and "aim_x" may be positions, unless they stay within a stick's range.
	isSteering := cell.HasWord(name, "horizontal vertical") ||
		cell.HasWord(name, "move look aim input") && cell.HasWord(name, "x y")
	isSteering = isSteering && onlyWords(cell.Tokens(name), "horizontal vertical look aim x y "+controlWords)
	return f.Survey.Type == runtime.TypeNumber &&
		(saysOnly(name, axisWords, parts+controlWords) || isSteering && n.Min >= -1 && n.Max <= 1)
}

// owner returns whose control a column is, where a log has two players'.
func owner(f *Field) string {
	words := cell.Tokens(f.Raw.Name)
	if len(words) > 0 && cell.OneOf(words[0], "p1 p2 player1 player2") {
		return words[0]
	}
	return ""
}

// buttonRuns returns the groups of buttons that stand side by side.
func buttonRuns(fields Fields) []Fields {
	var runs []Fields
	for start := 0; start < len(fields); start++ {
		end := start
		for end < len(fields) && isButton(fields[end], true) && owner(fields[end]) == owner(fields[start]) {
			end++
		}
		run := fields[start:end]
		named := run.Filter(func(f *Field) bool { return isButton(f, false) })
		if len(named) > 1 || len(run) == 4 && onlyWords(cell.Tokens(strings.Join(run.Names(), " ")), "w a s d") {
			runs = append(runs, run)
		}
		start = max(start, end-1)
	}
	return runs
}

// otherControls returns the player's controls that are not part of an action
// made of controls. What the hands did at the same time explains nothing.
func otherControls(fields, action Fields) Fields {
	controls := slices.Concat(buttonRuns(fields)...)
	controls = append(controls, fields.Filter(func(f *Field) bool { return isButton(f, false) || isAxis(f) })...)
	first := action.First(func(f *Field) bool { return slices.Contains(controls, f) })
	if first == nil {
		return nil
	}
	return controls.Filter(func(f *Field) bool {
		return f.Open() && owner(f) == owner(first) && !slices.Contains(action, f)
	})
}

// isSent reports whether the brain's actions send values for a field.
func (l *Log) isSent(f *Field) bool {
	return slices.ContainsFunc(l.Brain.Actions, func(a runtime.Action) bool {
		return slices.ContainsFunc(action.Sends(a), func(s runtime.Send) bool { return s.Name == f.Raw.Name })
	})
}

// HoldsAmounts reports whether a part of the action is to be cut into levels, and does not
// hold labels that happen to be numbers.
func (l *Log) HoldsAmounts(f *Field) bool {
	const few = 12
	s := f.Survey
	if s.Type == runtime.TypeEnum || s.HasStrays() {
		return false
	}
	paired := l.Choice.Parts.First(func(other *Field) bool {
		_, xy := action.IsPair(f.Raw.Name, other.Raw.Name)
		_, yx := action.IsPair(other.Raw.Name, f.Raw.Name)
		return (xy || yx) && min(s.Numbers.Min, other.Survey.Numbers.Min) < 0
	})
	values := s.Distinct(few)
	isAmount := func(text string) bool { return strings.ContainsAny(text, "-.,%") && !cell.IsBlank(text) }
	isNamed := isAxis(f) || cell.HasWord(f.Raw.Name, "angle heading yaw pitch power force torque speed amount bet")
	isSpelledSo := s.Numbers.Count == 0 && slices.ContainsFunc(values, isAmount)
	areAmounts := !s.Numbers.Whole || s.Numbers.Min < -1 || isSpelledSo
	return paired != nil || l.isSent(f) || len(values) > few && (isNamed || areAmounts)
}
