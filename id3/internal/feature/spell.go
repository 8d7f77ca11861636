package feature

import (
	"fmt"
	"slices"

	"github.com/playtree/playtree/runtime"
)

// A Speller turns tests on features' keys into tests that a brain can ask, and
// gathers the lets that those need.
type Speller struct {
	Lets     []runtime.Let
	features map[string]*Feature
	// named holds the let of each key that has one, and taken all names in use.
	named map[string]string
	taken map[string]bool
	// rivals counts the features that would best like each name.
	rivals map[string]int
}

// NewSpeller returns a speller for some features. No let will have a taken name.
func NewSpeller(features []*Feature, taken []string) *Speller {
	s := &Speller{features: map[string]*Feature{}, named: map[string]string{}, taken: map[string]bool{}, rivals: map[string]int{}}
	for _, name := range taken {
		s.taken[name] = true
	}
	for _, f := range features {
		s.add(f)
	}
	return s
}

func (s *Speller) add(f *Feature) {
	if s.features[f.Key] != nil {
		return
	}
	if s.features[f.Key] = f; f.Names != nil {
		s.rivals[f.Names[0]]++
	}
	for _, part := range f.Of {
		if f.Op != runtime.ExprLength {
			s.add(part)
		}
	}
}

// Test returns a test in a brain's own words.
func (s *Speller) Test(t runtime.Test) runtime.Test {
	f := s.features[t.Input]
	switch {
	case t.Of != nil:
		t.Of = slices.Clone(t.Of)
		for i, part := range t.Of {
			t.Of[i] = s.Test(part)
		}
	case f == nil || f.Input != nil:
	case f.Test != nil:
		return *f.Test
	case f.Op == runtime.ExprSubtract && t.Number != nil && t.Number.Value == 0 && !s.isNamed(f):
		t.Input, t.Number, t.Left, t.Right = "", nil, new(s.expr(f.Of[0], true)), new(s.expr(f.Of[1], true))
	default:
		t.Input, t.Left = "", new(s.expr(f, true))
	}
	return t
}

func (s *Speller) isNamed(f *Feature) bool { return s.named[f.Key] != "" }

// expr returns an expression for f. With byName it is a let's name, if f deserves one.
func (s *Speller) expr(f *Feature, byName bool) runtime.Expr {
	switch {
	case f.Input != nil:
		return runtime.Expr{Op: runtime.ExprName, Name: f.Key}
	case f.Names != nil && byName:
		return runtime.Expr{Op: runtime.ExprName, Name: s.let(f)}
	case f.Value != nil:
		e := *f.Value
		if e.Test != nil {
			e.Test = new(s.Test(*e.Test))
		}
		return e
	}
	e := runtime.Expr{Op: f.Op}
	for _, part := range f.Of {
		e.Of = append(e.Of, s.expr(part, f.Op != runtime.ExprLength))
	}
	return e
}

// let returns the name of f's let, and declares that if it is new.
func (s *Speller) let(f *Feature) string {
	if s.isNamed(f) {
		return s.named[f.Key]
	}
	names := f.Names
	if s.rivals[names[0]] > 1 && len(names) > 1 {
		names = names[1:]
	}
	name := names[len(names)-1]
	if at := slices.IndexFunc(names, func(name string) bool { return !s.taken[name] }); at >= 0 {
		name = names[at]
	}
	for n := 2; s.taken[name]; n++ {
		name = fmt.Sprint(names[len(names)-1], "_", n)
	}
	s.named[f.Key], s.taken[name] = name, true
	value := s.expr(f, false)
	s.Lets = append(s.Lets, runtime.Let{Name: name, Value: value})
	return name
}

// Title returns what a summary calls the feature of a key, once its tests are spelled.
func (s *Speller) Title(key string) string {
	f := s.features[key]
	switch {
	case f == nil || f.Input != nil:
		return key
	case s.isNamed(f):
		return s.named[key]
	case f.Title != "":
		return f.Title
	case f.Value != nil:
		return "since(" + s.Title(f.Of[0].Key) + ")"
	case f.Op == runtime.ExprAbs:
		return "abs(" + s.Title(f.Of[0].Key) + ")"
	}
	return s.Title(f.Of[0].Key) + " " + string(f.Op) + " " + s.Title(f.Of[1].Key)
}
