package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/playtree/playtree/internal/core"
)

// Limits of the format. They keep every target's arithmetic exact, and make a
// hostile file cheap to refuse.
const (
	maxDepth     = 250       // nested nodes, counting through "use"
	maxTestDepth = 100       // nested tests
	maxSize      = 2_000_000 // nodes and tests, with every "use" written out
	maxWeight    = 1_000_000 // the weights of one random node together
	maxSeconds   = core.MaxSeconds
	maxCount     = 1_000_000
	maxShuffled  = 64  // the branches of a random selector or sequence
	maxFields    = 256 // of a list
	maxPriority  = 1_000_000_000
)

// An Error says what is wrong with a brain, and where.
type Error struct {
	// Line is the line of the .tree file, where the definition has lines.
	Line int
	// Path is the place in the JSON format, such as "trees[0].body".
	Path    string
	Message string
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Message
	}
	return e.Path + ": " + e.Message
}

// A validator keeps the first fault that it finds in a definition.
type validator struct {
	nesting
	def     *Definition
	actions map[string]bool // those declared, and those that leaves name
	// remembered are the actions that "doing" and "since" name.
	remembered []actionUse
	consts     map[string]float64
	trees      map[string]int
	// extents has those of the trees that have been checked.
	extents map[string]extent
	// openLets and openTrees are being checked, the outermost first.
	openLets  []*Let
	openTrees []string

	path []pathStep
	line int
	err  *Error
	// seen is the extent of all that has been checked, with every "use" written out.
	seen extent
	// parts counts the tests and the parts of expressions, with their lets written out.
	parts int
}

// An extent is a number of nodes and tests, and the depth of the deepest node.
type extent struct{ size, depth int }

type pathStep struct {
	key   string
	index int // or None
}

func (v *validator) failf(format string, args ...any) {
	if v.err != nil {
		return
	}
	var keys []string
	for _, s := range v.path {
		if s.index >= 0 {
			s.key = fmt.Sprintf("%s[%d]", s.key, s.index)
		}
		keys = append(keys, s.key)
	}
	if len(keys) > 16 {
		keys = slices.Concat(keys[:6], []string{".."}, keys[len(keys)-6:])
	}
	v.err = &Error{Line: v.line, Path: strings.Join(keys, "."), Message: fmt.Sprintf(format, args...)}
}

// at runs check one step further down the path, on a line that may be 0 for none.
func (v *validator) at(key string, index, line int, check func()) {
	if v.err != nil {
		return
	}
	v.path, v.line = append(v.path, pathStep{key, index}), cmp.Or(max(line, 0), v.line)
	if line < 0 {
		v.failf("line %d is negative", line)
	}
	check()
	v.path = v.path[:len(v.path)-1]
}

func (s Source) line() int { return s.Line }

// checkEach checks each part in the list under a key.
func checkEach[T interface{ line() int }](v *validator, key string, list []T, check func(*T)) {
	for i := range list {
		v.at(key, i, list[i].line(), func() { check(&list[i]) })
	}
}

func validate(d *Definition) error {
	v := &validator{
		def: d, nesting: nesting{scope: newScope(d)},
		actions: map[string]bool{}, consts: map[string]float64{}, trees: map[string]int{}, extents: map[string]extent{},
	}
	v.declarations(d)
	v.bodies(d)
	if v.err != nil {
		return v.err
	}
	return nil
}

func (v *validator) name(what, name string) {
	if name == "" {
		v.failf("%s has no name", what)
	} else if !utf8.ValidString(name) {
		v.failf("%s %q is not valid UTF-8", what, name)
	}
}

func (v *validator) unique(what, name string, seen map[string]bool) {
	v.name(what, name)
	if seen[name] {
		v.failf("%s %q is declared twice", what, name)
	}
	seen[name] = true
}

func (v *validator) finite(x float64) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		v.failf("%v is not a finite number", x)
	}
}

func (v *validator) bodies(d *Definition) {
	if len(d.Trees)+len(d.States) == 0 {
		v.line = 0
		v.failf("the brain has no tree and no state")
	}
	states := map[string]bool{}
	checkEach(v, "states", d.States, func(s *State) { v.unique("state", s.Name, states) })
	checkEach(v, "states", d.States, func(s *State) {
		v.tree(&s.Tree, 1)
		checkEach(v, "transitions", s.Transitions, func(t *Transition) { v.transition(t, states) })
	})
	for _, t := range d.Trees {
		if _, used := v.extents[t.Name]; !used {
			v.use(t.Name, 1)
		}
	}
	for _, use := range v.remembered {
		if !v.actions[use.name] {
			v.line = use.line
			v.failf("unknown action %q", use.name)
		}
	}
}

// use checks a tree as if it were written out at this depth. That finds cycles, and bounds the depth and the size.
func (v *validator) use(name string, depth int) {
	if i := slices.Index(v.openTrees, name); i >= 0 {
		v.failf("tree %q uses itself: %s -> %[1]s", name, strings.Join(v.openTrees[i:], " -> "))
	}
	if known, checked := v.extents[name]; checked {
		v.grow(known.size, depth+known.depth)
		return
	}
	index, outer, before := v.trees[name], v.path, v.seen
	t := &v.def.Trees[index]
	v.path, v.openTrees, v.seen.depth = nil, append(v.openTrees, name), depth
	v.at("trees", index, t.Line, func() { v.tree(t, depth) })
	v.extents[name] = extent{v.seen.size - before.size, v.seen.depth - depth}
	v.path, v.openTrees, v.seen.depth = outer, v.openTrees[:len(v.openTrees)-1], max(v.seen.depth, before.depth)
}

func (v *validator) grow(size, depth int) {
	switch v.seen = (extent{v.seen.size + size, max(v.seen.depth, depth)}); {
	case v.seen.size > maxSize:
		v.failf(`with every "use" written out, the brain has more than %d nodes and tests`, maxSize)
	case depth > maxDepth:
		v.failf(`nested more than %d levels deep, counting through "use"`, maxDepth)
	}
}

func (v *validator) tree(t *Tree, depth int) {
	v.at("body", None, t.Body.Line, func() { v.node(&t.Body, depth) })
	if t.Fallback != nil {
		v.at("fallback", None, t.Fallback.Line, func() { v.node(t.Fallback, depth) })
	}
}

func (v *validator) transition(t *Transition, states map[string]bool) {
	if !states[t.To] {
		v.failf("unknown state %q", t.To)
	}
	switch {
	case t.If != nil && t.After == nil && !t.Done:
		v.testAt("if", t.If, 1)
	case t.If == nil && t.After != nil && !t.Done:
		v.seconds(t.After)
	case t.If != nil || t.After != nil || !t.Done:
		v.failf(`a transition needs exactly one of "if", "after" and "done"`)
	}
}

// number checks n and returns its value.
func (v *validator) number(n *Number) float64 {
	if n.Const == "" {
		v.finite(n.Value)
		return n.Value
	}
	value, ok := v.consts[n.Const]
	if !ok {
		v.failf("unknown const %q", n.Const)
	}
	return value
}

func (v *validator) seconds(n *Number) float64 {
	s := v.number(n)
	if s < 0 || s > maxSeconds {
		v.failf("a time must be from 0 to %d seconds, not %v", maxSeconds, s)
	}
	return s
}
