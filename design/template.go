package design

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/charset"
	"github.com/playtree/playtree/runtime"
)

// A Template is a brain's file, cut at its numbers. With it, a program that knows
// nothing of formats or encodings, such as the report's script, can write what
// [File.Rewrite] would. Every piece is in the file's own encoding.
type Template struct {
	// Name is the file's, without folders.
	Name string `json:"name"`
	// Blanks are in the order of the file, and Rest follows the last.
	Blanks []Blank `json:"blanks"`
	Rest   []byte  `json:"rest"`
	// Digits has each character that a numeral may need.
	Digits map[string][]byte `json:"digits"`
}

// A Blank is a place for a number. Lead is written first, and then Old if the
// number is as it was. Otherwise come Heading, unless the last blank to change had
// the same; Before; the numeral; and After. The Footers of all the blanks that
// changed end the file, sorted, each once.
type Blank struct {
	// Number is its index among the numbers of the lowered brain.
	Number int `json:"number"`
	// Dice, unless it is nil, lists weights of which a change to any is a change here.
	Dice    []int    `json:"dice,omitempty"`
	Lead    []byte   `json:"lead"`
	Old     []byte   `json:"old"`
	Heading []byte   `json:"heading,omitempty"`
	Before  []byte   `json:"before,omitempty"`
	After   []byte   `json:"after,omitempty"`
	Footers [][]byte `json:"footers,omitempty"`
	// The numeral is the value over Scale, to 12 digits; rounded if Whole; at least
	// Least, if that is above 0; and with ".0" added if it needs a Point. For a
	// Share, the sum of Dice stands in for Scale.
	Share bool    `json:"share,omitempty"`
	Scale float64 `json:"scale"`
	Least float64 `json:"least,omitempty"`
	Whole bool    `json:"whole,omitempty"`
	Point bool    `json:"point,omitempty"`
}

// AsFile returns a brain as a file of .tree text, under a name.
func AsFile(name string, b *runtime.Brain) (*File, error) {
	src := Print(b)
	f := &File{Source: src, file: editor.NewFile(name, string(src))}
	return f, f.parseTree()
}

// Template returns the file's template. A number that lives in a script, a map or
// another file has no blank.
func (f *File) Template() (*Template, error) {
	var all, spots []slot
	if f.Format == FormatJSON {
		spots = f.jsonSlots()
	} else {
		all = f.slots()
		spots = slices.DeleteFunc(slices.Clone(all), func(s slot) bool { return s.Span.File != f.file || s.index < 0 })
	}
	slices.SortStableFunc(spots, func(a, b slot) int { return a.Compare(b.Spot) })
	t := &Template{Name: filepath.Base(f.file.Path), Blanks: make([]Blank, 0, len(spots)), Digits: map[string][]byte{}}
	e := charset.NewEncoder(f.Source, f.file.Text, f.encoding)
	done, text, lineEnd := 0, f.file.Text, f.file.LineEnd()
	for _, s := range spots {
		if s.Span.Start < done {
			continue // two nodes share the number, and the first sets it
		}
		b := Blank{
			Number: s.index, Lead: e.Encode(text[done:s.Span.Start]), Old: e.Encode(s.Span.Text()),
			Heading: e.Encode(s.Heading), Before: e.Encode(s.Before), After: e.Encode(s.After),
			Footers: lists.Map(s.Footers, func(footer string) []byte { return e.Encode(lineEnd + footer + lineEnd) }),
			Share:   s.Share, Scale: cmp.Or(s.Scale, 1), Least: s.Least,
			Whole: s.Style == editor.Whole, Point: s.Style == editor.WithPoint,
		}
		if s.Together || s.Share {
			b.Dice = lists.Map(s.group(all, 0), func(weight slot) int { return weight.index })
		}
		t.Blanks, done = append(t.Blanks, b), s.Span.End
	}
	for _, c := range "0123456789.-+e" {
		t.Digits[string(c)] = e.Encode(string(c))
	}
	t.Rest = e.Encode(text[done:])
	start := &t.Rest
	if len(t.Blanks) > 0 {
		start = &t.Blanks[0].Lead
	}
	*start = append(e.Mark, *start...)
	return t, e.Err
}

// jsonSlots finds each number of a JSON brain where the marked definition has a mark.
func (f *File) jsonSlots() (slots []slot) {
	var search func(own, marked editor.Value)
	search = func(own, marked editor.Value) {
		if marked.Number >= mark && marked.Number != own.Number {
			slots = append(slots, slot{Spot: own.OwnSpot(), index: int(marked.Number - mark)})
		}
		for i := range min(len(own.Items), len(marked.Items)) {
			search(own.Items[i], marked.Items[i])
		}
		for _, field := range own.Fields {
			search(field.Value, marked.Get(field.Name))
		}
	}
	// Both are valid: the one has been read, and the other's numbers are finite.
	text, _ := json.Marshal(f.marked())
	own, _ := editor.ParseJSON(f.file)
	marked, _ := editor.ParseJSON(editor.NewFile("", string(text)))
	search(own, marked)
	return slots
}
