package editor

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// An Origin is a node of an editor.
type Origin struct {
	Span Span
	// Label names it in findings.
	Label string
	// Comment is the designer's, and Note the name that they gave the node.
	Comment, Note string
	// Address is how a recorder finds the node. Without one it is not watched.
	Address string
}

// Bare returns the origin for a further node that is made from the same one.
func (o Origin) Bare() Origin { return Origin{Span: o.Span, Label: o.Label} }

// A Tree is a brain as a file has it.
type Tree struct {
	runtime.Definition
	// Spots says where the definition's numbers stand in its files.
	Spots map[Slot]Spot
	// Families are the leaves that the game's own code defines.
	Families []*Family
	Probes   []Probe
}

// A Slot is one of a definition's numbers: a const, a Number, or the weight of a Branch.
type Slot struct {
	Const  string
	Number *runtime.Number
	Branch *runtime.Branch
}

// A Found is a tree that an importer has found in a file.
type Found struct {
	// Name tells it from the others there. It is empty in a kind of file that has only one.
	Name   string
	Format string
	// Convert tells a builder of each node.
	Convert func(*Builder)
}

// A Builder puts a [Tree] together. After a fault it goes on, but keeps only that.
type Builder struct {
	Tree
	Err error
	*survey
	surveying bool

	consts, trees names
	inputs        map[string]bool
	traitsOf      map[string]traits // by tree
	nodes, depth  int
}

// A survey is what the first pass has found, or is finding.
type survey struct {
	main     *File
	explain  Map
	families []*Family
	byName   map[string]*Family
	keys     map[Key]*keyUse
	inOrder  []*keyUse
	mentions map[string]bool
}

func (s *survey) pass(surveying bool, convert func(*Builder)) *Builder {
	b := &Builder{
		Tree: Tree{Spots: map[Slot]Spot{}}, survey: s, surveying: surveying,
		consts: names{}, trees: names{}, inputs: map[string]bool{}, traitsOf: map[string]traits{},
	}
	convert(b)
	return b
}

// Build converts a tree twice. The first pass only surveys the leaves and the
// blackboard, since a leaf's name and a key's type depend on all the others.
func Build(main *File, explain Map, convert func(*Builder)) (*Tree, error) {
	s := &survey{
		main: main, explain: explain, byName: map[string]*Family{}, keys: map[Key]*keyUse{}, mentions: map[string]bool{},
	}
	if err := s.pass(true, convert).Err; err != nil {
		return nil, err
	}
	taken := names{}
	s.decideKeys(taken)
	for _, f := range s.families {
		f.name(taken)
	}
	b := s.pass(false, convert)
	for _, in := range explain.Inputs() {
		b.Inputs = append(slices.DeleteFunc(b.Inputs, func(own runtime.Input) bool { return own.Name == in.Name }), in)
	}
	b.keepBlackboard()
	b.Settings = tidy(b.Settings)
	b.RestartNextTick = true // as in all the editors
	b.Families = slices.DeleteFunc(s.families, func(f *Family) bool { return f.Leaves[0].BuiltIn })
	return &b.Tree, b.Err
}

// Fail keeps err, unless it is nil or there has been a fault. It reports whether there has.
func (b *Builder) Fail(err error) bool {
	b.Err = cmp.Or(b.Err, err)
	return b.Err != nil
}

// MaxNodes and MaxDepth stop files whose nodes are shared many times over, or nested without end.
const MaxNodes, MaxDepth = 100_000, 250

// Failf is Fail for a fault at a place. It returns a node to go on with.
func (b *Builder) Failf(at Span, advice, format string, args ...any) runtime.Node {
	if b.Err == nil {
		b.Err = at.Errorf(advice, format, args...)
	}
	return runtime.Node{Kind: runtime.KindFail}
}

// Within runs convert for one of the editor's nodes, unless there has been a fault.
func (b *Builder) Within(at Span, convert func() runtime.Node) runtime.Node {
	if b.nodes++; b.Err != nil || b.depth >= MaxDepth || b.nodes > MaxNodes {
		return b.Failf(at, "", "the tree is more than %d levels deep, or has more than %d nodes", MaxDepth, MaxNodes)
	}
	b.depth++
	defer func() { b.depth-- }()
	return convert()
}

// AddTree adds a tree under a name like this one, which it returns. The first is the entry.
func (b *Builder) AddTree(o Origin, name string, body func(name string) runtime.Node) string {
	name, at := b.trees.unique(cmp.Or(name, "main")), len(b.Trees)
	b.Trees = append(b.Trees, runtime.Tree{Name: name, Source: b.source(o)})
	n := body(name)
	b.Trees[at].Body, b.traitsOf[name] = n, b.traits(n)
	return name
}

func (b *Builder) source(o Origin) runtime.Source {
	s := runtime.Source{Line: o.Span.Line(), Node: o.Label, Above: o.Comment, Note: o.Note}
	if o.Span.File != b.main {
		path, _ := filepath.Rel(filepath.Dir(b.main.Path), o.Span.File.Path)
		s.File = filepath.ToSlash(cmp.Or(path, filepath.Base(o.Span.File.Path)))
	}
	return s
}

// Approximate lists a node whose tick rule is not kept exactly.
func (b *Builder) Approximate(o Origin, reason string) {
	s, list := b.source(o), &b.Approximated
	a := runtime.Approximation{Line: s.Line, File: s.File, Node: s.Node, Reason: reason}
	if !slices.Contains((*list)[max(0, len(*list)-1000):], a) {
		*list = append(*list, a)
	}
}

func (b *Builder) input(o Origin, name string, typ runtime.Type, values []string) {
	if !b.inputs[name] {
		b.inputs[name] = true
		in := runtime.Input{Name: name, Type: typ, Values: values, Source: b.source(o.Bare())}
		b.Inputs = append(b.Inputs, in)
	}
}

// at returns the origin moved to a parameter's own line, if it has one.
func (o Origin) at(p Field) Origin {
	o = o.Bare()
	if p.Span.File != nil {
		o.Span = p.Span
	}
	return o
}

func (b *Builder) constant(o Origin, name string, p Field) runtime.Const {
	k := runtime.Const{Name: b.consts.unique(name), Source: b.source(o.at(p))}
	k.Value, k.Note = max(-math.MaxFloat64, min(p.Number, math.MaxFloat64)), o.Label
	b.Consts, b.Spots[Slot{Const: k.Name}] = append(b.Consts, k), p.Spot
	return k
}

// SharedConst returns the name of the one const for all uses of a variable that never changes.
func (b *Builder) SharedConst(o Origin, variable string, p Field) string {
	u := b.use(Variable(variable))
	if u.constant == "" && !b.surveying {
		o.Label = variable
		u.constant = b.constant(o, variable, p).Name
	}
	return u.constant
}

// Amount returns a parameter's value, which must be a number.
func (b *Builder) Amount(o Origin, p Field) float64 {
	if p.Kind != Number || math.IsNaN(p.Number) {
		b.Failf(o.at(p).Span, "", "%s must be a number, not %q", p.Name, p.Value)
		return 0
	}
	return p.Number
}

// Number returns a parameter as a number of the brain, kept within these bounds.
func (b *Builder) Number(o Origin, p Field, least, most float64) *runtime.Number {
	value := b.Amount(o, p)
	if p.Spot.Scale != 0 {
		value = math.Round(value*p.Spot.Scale*1e6) / 1e6
	}
	if value > most {
		b.Keep(o, o.Label, p.Named("beyond the limit"))
	}
	n := &runtime.Number{Value: max(least, min(value, most))}
	b.Spots[Slot{Number: n}] = p.Spot
	return n
}

// The runtime's limit on a time, a count and the weights of one node.
const most = 1_000_000

// Seconds is Number for a time.
func (b *Builder) Seconds(o Origin, p Field) *runtime.Number { return b.Number(o, p, 0, most) }

// Count is Number for a count, which is rounded up.
func (b *Builder) Count(o Origin, p Field, least float64) *runtime.Number {
	n := b.Number(o, p, least, most)
	n.Value = math.Ceil(n.Value)
	return n
}
