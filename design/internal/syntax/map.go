package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/spell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A Map is the file of --map, as an importer reads it. The same file may pair
// a log's names with a brain's, so a line is parsed only once a leaf asks for it.
type Map struct {
	file  *editor.File
	rules map[string]*mapRule
	// names are the inputs that "input" lines declare and that tests have used.
	names    map[string]*symbol
	declared map[string]bool
	used     []string
	// lines are those that can be no pair of names.
	lines []int
	// others are the lines that are no rules: comments, pairs of names, and slips.
	others []editor.Span
}

// A constMaker gives a leaf's parameter a const of its own.
type constMaker = func(name string, p editor.Field) runtime.Const

// A mapRule is one line of a map.
type mapRule struct {
	at editor.Span // its start
	// word is its right side, where that is no test.
	word  string
	asked bool
}

var (
	ruleLine = regexp.MustCompile(`^[ \t]*("(?:[^"\\]|\\.)*"|[\pL\pM\pN_.]+)[ \t]*` +
		`(\([^#]*?\))?[ \t]*=[ \t]*([^=>#][^#]*)?(#.*)?$`)
	inputLine = regexp.MustCompile(`^[ \t]*input[ \t]+\S.*:`)
	firstWord = regexp.MustCompile(`^[\pL\pM\pN_.]+`)
	textLine  = regexp.MustCompile(`[^\r\n]+`)
	mapWords  = []string{"action", "condition", "do", "try", "input", "var"}
)

// ReadMap reads a map. With no path, it is empty.
func ReadMap(path, encoding string) (*Map, error) {
	m := &Map{rules: map[string]*mapRule{}, names: map[string]*symbol{}, declared: map[string]bool{}}
	if path == "" {
		return m, nil
	}
	var err error
	if _, m.file, err = editor.Read(path, encoding); err != nil {
		return nil, err
	}
	for _, at := range textLine.FindAllStringIndex(m.file.Text, -1) {
		if err := m.add(editor.Span{File: m.file, Start: at[0], End: at[1]}); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Map) add(at editor.Span) error {
	if inputLine.MatchString(at.Text()) {
		p := m.parser(at)
		m.declared[p.ahead(1).text], m.lines = true, append(m.lines, at.Line())
		p.declaration(&p.lines[0])
		return p.err
	}
	parts := ruleLine.FindStringSubmatch(at.Text())
	if parts == nil {
		m.others = append(m.others, at)
		return nil
	}
	name, right, r := parts[1], strings.TrimSpace(parts[3]), &mapRule{at: at}
	if name[0] == '"' {
		name = (&lexer{faults: &faults{file: editor.NewFile("", name)}, end: len(name)}).quoted().text
	}
	if word := strings.ToLower(right); slices.Contains(mapWords, word) {
		r.word = word
	}
	if earlier := m.rules[name]; earlier != nil && earlier.at.Text() != at.Text() {
		return at.Errorf("", "line %d says what %q is already", earlier.at.Line(), name)
	}
	if m.rules[name] = r; r.word != "" || parts[2] != "" || strings.ContainsAny(right, "<>=") {
		m.lines = append(m.lines, at.Line())
	}
	return nil
}

// parser returns one for a line of the map, which gives new names their types.
func (m *Map) parser(at editor.Span) *parser {
	p := newParser(m.file)
	p.infer, p.names = true, m.names
	p.lines, _ = p.lex(at.Start, at.End)
	p.begin()
	return p
}

// Word implements [editor.Map].
func (m *Map) Word(name string) (string, bool) {
	r := m.rules[name]
	if r == nil {
		return "", false
	}
	r.asked = true
	return r.word, true
}

// Test implements [editor.Map]. It puts each parameter's value in place of its name,
// and parses what results.
func (m *Map) Test(leaf editor.Leaf, constant constMaker) (test runtime.Test, read []string, err error) {
	p := m.parser(m.rules[leaf.Name].at)
	p.take()
	params := p.parameters(leaf)
	p.expect("=", "")
	given := map[string]token{}
	p.rest = slices.Clone(p.rest)
	for i, t := range p.rest {
		if param, ok := params[t.text]; ok && t.kind == wordToken {
			if _, done := given[t.text]; !done {
				given[t.text] = p.argument(t, leaf, param.Field, constant)
				read = append(read, param.key)
			}
			p.rest[i].kind, p.rest[i].text = given[t.text].kind, given[t.text].text
		}
	}
	test = p.test()
	if p.expectEnd(); p.err != nil {
		return test, nil, p.err
	}
	test.Walk(runtime.Visitor{Name: func(name *string) { m.used = append(m.used, *name) }})
	return test, read, nil
}

// A parameter is one that a rule names. key is as in [editor.Field.Key], if the leaf itself has it.
type parameter struct {
	editor.Field
	key string
}

// parameters parses the brackets after a leaf's name, and gives each name there the
// leaf's parameter: by name where those have names, and else by position.
func (p *parser) parameters(leaf editor.Leaf) map[string]parameter {
	params := map[string]parameter{}
	for position, open := 0, p.accept("("); open && p.err == nil && !p.accept(")"); position++ {
		name, param := p.takeName("a parameter's name").text, parameter{}
		for i, own := range leaf.Params {
			if own.Name == name || own.Name == "" && i == position {
				param = parameter{own, own.Key(i)}
			}
		}
		if p.accept("=") {
			if otherwise := p.literal(); param.Kind == editor.Null {
				param.Field = leaf.Default(name, otherwise)
			}
		}
		params[name] = param
		p.require(p.sees(")") || p.accept(","), `","`, "")
	}
	return params
}

func (p *parser) literal() editor.Value {
	switch t := p.peek(); {
	case t.is("true", "false"):
		return editor.Value{Kind: editor.Bool, Text: p.take().text}
	case t.isName():
		return editor.Value{Kind: editor.String, Text: p.take().text}
	default:
		return editor.Value{Kind: editor.Number, Number: p.plainNumber(), Text: t.text}
	}
}

// argument returns the token that stands for a parameter's value.
func (p *parser) argument(name token, leaf editor.Leaf, param editor.Field, constant constMaker) token {
	v := param.Value
	switch {
	case v.Kind == editor.Number:
		k := constant(name.text, param)
		p.consts[k.Name] = k.Value
		return token{kind: quotedToken, text: k.Name}
	case v.Kind == editor.Bool:
		return token{kind: wordToken, text: v.Text}
	case (v.Kind == editor.String || v.Kind == editor.Reference) && v.Text != "":
		return token{kind: quotedToken, text: v.Text}
	}
	names := lists.Map(leaf.Params, func(own editor.Field) string { return own.Name })
	advice := cmp.Or(hint.DidYouMean(name.text, lists.Without(names, []string{name.text})),
		fmt.Sprintf("where the editor leaves out a default, give it here: %s(%s = 0)", spell.Name(leaf.Name), name.text))
	p.fail(name, fmt.Sprintf("%s at %s:%d has no number, bool or text for %s",
		leaf.Name, leaf.Span.File.Path, leaf.Span.Line(), name), advice)
	return name
}

// Inputs implements [editor.Map].
func (m *Map) Inputs() (inputs []runtime.Input) {
	for _, name := range lists.Distinct(m.used) {
		in := m.names[name].Input
		if in.Source = (runtime.Source{}); !m.declared[name] {
			in.Values = editor.WithOther(in.Values)
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// Taken returns the lines that are the importer's, and so no pairs of names.
func (m *Map) Taken() []int {
	lines := slices.Clone(m.lines)
	for _, r := range m.rules {
		if r.asked {
			lines = append(lines, r.at.Line())
		}
	}
	return lines
}

// Slips returns a note for each line that begins with a leaf's name but is no rule, and for each
// rule that names no leaf, but nearly does.
func (m *Map) Slips(unexplained []string) (notes []string) {
	for _, at := range m.others {
		if leaf := firstWord.FindString(strings.TrimSpace(at.Text())); slices.Contains(unexplained, leaf) {
			const text = `%s:%d: this does not explain %s; write "%[3]s = TEST" or "%[3]s(a, b) = TEST"`
			notes = append(notes, fmt.Sprintf(text, m.file.Path, at.Line(), leaf))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.rules)) {
		r := m.rules[name]
		// One map may serve many trees, so only a name that starts alike is taken for a slip.
		alike := slices.DeleteFunc(slices.Clone(unexplained), func(leaf string) bool {
			return name == "" || !strings.EqualFold(leaf[:1], name[:1])
		})
		if advice := hint.DidYouMean(name, alike); !r.asked && advice != "" && slices.Contains(m.lines, r.at.Line()) {
			notes = append(notes, fmt.Sprintf("%s:%d: the tree has no leaf %q; %s", m.file.Path, r.at.Line(), name, advice))
		}
	}
	return notes
}
