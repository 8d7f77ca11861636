// Package design reads and writes the .tree language, in which people write
// brains, and opens the trees that they make in editors.
//
// Start with [Load], which opens a brain in any format, or [Parse] for .tree text
// in memory. [Open] takes options, and gives a [File] that tuned numbers can be
// written back into. [Print] writes any brain as .tree text, [Check] looks for dead
// branches and gaps, and [Table] gives a brain's truth table.
package design

import (
	"errors"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/design/internal/syntax"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// An Error is a fault in .tree text, in a map or in an editor's file. It has the
// fields File, Line, Column and Message, and a method Hint that says how to mend it.
// Line and Column count from 1, and are 0 where the fault has no one place.
type Error = editor.Error

// Load opens a brain with no [Options], telling its format by its content.
func Load(path string) (*runtime.Brain, error) {
	f, err := Open(path, Options{})
	if err != nil {
		return nil, err
	}
	return f.Brain, nil
}

// Parse reads .tree text, in UTF-8 or with a byte order mark. name is the file's,
// for messages. Its errors are of type [*Error].
func Parse(name string, src []byte) (*runtime.Brain, error) {
	text, err := charset.Decode(name, src, "")
	if fault, ok := errors.AsType[*charset.Error](err); ok {
		const message, advice = "this line is not valid text", "save the file as UTF-8"
		return nil, &Error{File: name, Line: fault.Line, Column: 1, Message: message, Advice: advice}
	}
	if err != nil {
		return nil, &Error{File: name, Message: err.Error()}
	}
	f := File{file: editor.NewFile(name, text)}
	err = f.parseTree()
	return f.Brain, err
}

// Print returns a brain as .tree text, comments included. Parsing the text gives the same brain.
func Print(b *runtime.Brain) []byte { return syntax.Print(new(b.Definition())) }

// PrintTest returns a valid test on these inputs as .tree text.
func PrintTest(t runtime.Test, inputs []runtime.Input) string { return speller(inputs).Test(t) }

// PrintExpr returns a valid expression on these inputs as .tree text.
func PrintExpr(e runtime.Expr, inputs []runtime.Input) string { return speller(inputs).Expr(e) }

// PrintNode returns the line of .tree text that a valid node starts with, less its
// colon: "check hp < 20", "cooldown 5 on success". An "if" gives only that word.
func PrintNode(n runtime.Node, inputs []runtime.Input) string {
	return syntax.Opening(speller(inputs), n)
}

func speller(inputs []runtime.Input) runtime.Speller {
	return new(runtime.Definition{Inputs: inputs}).Speller()
}

// A Filter is a test in the .tree language, such as "won and build == 42", that
// chooses rows of a log. It is a value for dataset.Options.Where.
type Filter string

func (f Filter) String() string { return string(f) }

// Test reads the filter as a test on a log's columns.
func (f Filter) Test(columns []runtime.Input) (runtime.Test, error) {
	test, err := syntax.ParseTest(string(f), columns)
	if bad, ok := errors.AsType[*Error](err); ok {
		return test, hint.With(errors.New(strings.Replace(bad.Message, "unknown input", "no column", 1)), bad.Advice)
	}
	return test, err
}
