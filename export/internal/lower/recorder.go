package lower

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/text/csvout"
)

// A recorder writes the function that spells a tick as a line of a log. A list is one cell:
// a JSON array of objects, whose quotes are doubled for CSV.
type recorder struct {
	*lowerer
	line *form.Var
	// These spell one value. Where enums are strings, a game may give any name, so
	// those languages have bodies of their own for the last two.
	numberCell, flagCell, jsonMember, textCell, textMember *form.Func
}

const comma = form.Text(",")

func (l *lowerer) newRecorder() recorder {
	x, flag := variable("x", form.TypeNumber), variable("flag", form.TypeFlag)
	cell, name := variable("cell", form.TypeText), variable("name", form.TypeName)
	thingFields := l.brain.Given()[len(l.Def.Inputs):]
	var cells, members []form.Stmt
	for _, e := range l.brain.Enums() {
		longest, isOfThings := 0, slices.ContainsFunc(thingFields, func(v *form.Var) bool { return v.Type == e })
		for _, m := range e.Members {
			isMember, spelled := form.TextEqual.Apply(name, form.Text(m.Text)), csvout.Cell(m.Text)
			if spelled != m.Text {
				cells = append(cells, when(isMember, give(form.Text(spelled))))
			}
			if m != e.Absent && isOfThings {
				members = append(members, when(isMember, give(jsonText("", m.Text, ""))))
			}
			longest = max(longest, len(spelled))
		}
		l.brain.LongestRow += longest + 1
	}
	const longestNumber = 32 // with its comma
	l.brain.LongestRow += (len(l.Def.Inputs) + 4) * longestNumber
	return recorder{
		l, variable("line", form.TypeLine),
		private("number cell", "spells a number so that it reads back the same.", form.TypeDigits, nil, x),
		private("flag cell", "spells a bool that may be missing.", form.TypeText, nil, flag),
		private("json member", "makes JSON of the cell for a number or a bool.", form.TypeText, nil, cell),
		private("text cell", "spells a name as a CSV cell that no spreadsheet takes for a formula.", form.TypeText,
			append(cells, give(name)), name),
		private("text member", "spells a name as JSON inside a CSV cell.", form.TypeText,
			append(members, give(form.Text("null"))), name),
	}
}

func (l *lowerer) logRow() *form.Func {
	r := l.newRecorder()
	episode, id := variable("episode", form.TypeID), variable("id", form.TypeID)
	dt, action := variable("dt", form.TypeNumber), variable("action", l.brain.Actions)
	started := variable("started", form.TypeBool)
	params := []*form.Var{episode, id, l.inputs, l.result, dt, action, started}
	idText := private("id text", "spells the game's own number.", form.TypeDigits, nil, variable("x", form.TypeID))
	body := block(
		let(r.line, form.Zero(form.TypeLine)),
		r.add(r.textCell.Apply(idText.Apply(episode)), comma, r.textCell.Apply(idText.Apply(id)), comma),
		r.add(r.cell(dt, dt.Type), comma, r.cell(l.result, l.result.Type), comma))
	for i := range l.Def.Inputs {
		if in := l.input(int32(i)); in.Type.Kind() == form.TypeList {
			body = append(body, r.list(in)...)
		} else {
			body = append(body, r.add(r.cell(in, in.Type), comma))
		}
	}
	if l.brain.States != nil {
		state := variable("state", l.brain.States)
		params, body = append(params, state), append(body, r.add(r.cell(state, state.Type), comma))
	}
	body = append(body,
		r.add(r.cell(started, started.Type), comma, r.cell(action, action.Type), form.Text("\n")),
		give(form.Finished.Apply(r.line)))
	const doc = "returns a line of the log, with its line end. Write one for every tick. " +
		"The first two arguments are the game's own numbers for the match and the enemy."
	return public("log row", doc, form.TypeRow, body, params...)
}

// add returns the statement that adds texts to the line.
func (r recorder) add(texts ...form.Expr) form.Stmt {
	return stmt(form.Write, r.line, form.Join.Apply(texts...))
}

func (r recorder) cell(value form.Expr, t form.Type) form.Expr {
	switch t {
	case form.TypeNumber:
		return r.numberCell.Apply(value)
	case form.TypeFlag:
		return r.flagCell.Apply(value)
	case form.TypeBool:
		return r.flagCell.Apply(form.ToFlag.Apply(value))
	}
	return r.textCell.Apply(form.NameOf{Enum: t.(*form.Enum), Value: value})
}

func (r recorder) list(in form.Field) []form.Stmt {
	thing, before := block(when(above(r.each, form.Int(0)), r.add(comma))), "{"
	for _, field := range in.Type.(form.List).Of.Fields {
		value := form.Field{Of: item(in, r.each), Var: field}
		member := r.jsonMember.Apply(r.cell(value, field.Type))
		if e, ok := field.Type.(*form.Enum); ok {
			member = r.textMember.Apply(form.NameOf{Enum: e, Value: value})
		}
		thing, before = append(thing, r.add(jsonText(before, field.Name, ":"), member)), ","
	}
	things := countTo(r.each, form.Length.Apply(in), append(thing, r.add(form.Text("}")))...)
	return block(r.add(form.Text(`"[`)), things, r.add(form.Text(`]",`)))
}

// jsonText spells a name as a string inside a list's cell, between two other texts.
func jsonText(before, name, after string) form.Text {
	text, _ := json.Marshal(name) // a string cannot fail
	return form.Text(before + strings.ReplaceAll(string(text), `"`, `""`) + after)
}
