package pair

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// A kind of name is one of these, or else the values of one input.
type kind struct{ word, input string }

var (
	anInput, anAction = kind{word: "input"}, kind{word: "action"}
	aStep, aState     = kind{word: "step"}, kind{word: "state"}
)

// eachName visits the names by which brains are paired, first where they are declared and then
// where they are used. A step is declared by its use, and a state is used by being there.
func eachName(def *runtime.Definition, visit func(k kind, name *string, isUse bool)) {
	own := ownNames(def)
	values := func(input string, values []string) []string {
		for i := range values {
			visit(kind{input: input}, &values[i], false)
		}
		return lists.Distinct(values)
	}
	for i, in := range def.Inputs {
		def.Inputs[i].Values = values(in.Name, in.Values)
		visit(anInput, &def.Inputs[i].Name, false)
	}
	for i := range def.Actions {
		visit(anAction, &def.Actions[i].Name, false)
	}
	for i := range def.States {
		visit(aState, &def.States[i].Name, true)
	}
	for _, s := range def.States {
		for i := range s.Transitions {
			visit(aState, &s.Transitions[i].To, true)
		}
	}
	var leaf *string // an action that a test names is not used by that
	def.Walk(runtime.Visitor{
		Node: func(n *runtime.Node) {
			if leaf = &n.Name; n.Kind == runtime.KindDo {
				visit(aStep, &n.Name, true)
			}
		},
		Test: func(t *runtime.Test) {
			if !slices.Contains(own, t.Input) {
				t.Values = values(t.Input, t.Values)
			}
		},
		Name: func(name *string) {
			if !slices.Contains(own, *name) {
				visit(anInput, name, true)
			}
		},
		Action: func(name *string) { visit(anAction, name, name == leaf) },
	})
}

// namesOf returns all the names of a brain, and those that it uses, each once and in order.
func namesOf(def *runtime.Definition) (all, used map[kind][]string) {
	all, used = map[kind][]string{}, map[kind][]string{}
	eachName(def, func(k kind, name *string, isUse bool) {
		if all[k] = append(all[k], *name); isUse {
			used[k] = append(used[k], *name)
		}
	})
	for k := range all {
		all[k], used[k] = lists.Distinct(all[k]), lists.Distinct(used[k])
	}
	return all, used
}

func inputNames(def *runtime.Definition) []string {
	return lists.Map(def.Inputs, func(in runtime.Input) string { return in.Name })
}

// rename gives a brain the new names that a map of each kind has. The settings of a node follow its name.
func rename(def *runtime.Definition, to func(kind) map[string]string) {
	eachName(def, func(k kind, name *string, _ bool) { *name = cmp.Or(to(k)[*name], *name) })
	for i, s := range def.Settings {
		def.Settings[i].Of = cmp.Or(to(anInput)[s.Of], to(anAction)[s.Of], to(aStep)[s.Of], s.Of)
	}
}

// applyMap applies the user's map to each brain that has the old name. Names that
// trade places would undo each other, so they change in the second brain only.
func (p *Pair) applyMap(defs [2]*runtime.Definition, names map[string]string) error {
	var known [2][]string
	for side, def := range defs {
		eachName(def, func(_ kind, name *string, _ bool) { known[side] = append(known[side], *name) })
	}
	either, forFirst := lists.Distinct(slices.Concat(known[:]...)), map[string]string{}
	for _, from := range slices.Sorted(maps.Keys(names)) {
		to := names[from]
		if !slices.Contains(either, from) && !slices.Contains(either, to) {
			err := fmt.Errorf("the map pairs %q with %q, and neither brain has either name", from, to)
			return hint.With(err, hint.DidYouMean(from, either))
		}
		if _, traded := names[to]; !traded || !slices.Contains(known[1], from) {
			forFirst[from] = to
		}
	}
	for side, m := range []map[string]string{forFirst, names} {
		rename(defs[side], func(kind) map[string]string { return m })
		inputs := inputNames(defs[side])
		for i, name := range inputs {
			if slices.Contains(inputs[:i], name) {
				return fmt.Errorf("the map gives two inputs of %s the name %q", p.Names[side], name)
			}
		}
	}
	return nil
}

// respell gives a brain another's spelling of each name.
func respell(def, like *runtime.Definition) {
	own, _ := namesOf(def)
	partners, _ := namesOf(like)
	spellings := map[kind]map[string]string{}
	for k, names := range own {
		spellings[k] = map[string]string{}
		for i, at := range cell.Pair(names, partners[k]) {
			if at >= 0 {
				spellings[k][names[i]] = partners[k][at]
			}
		}
	}
	rename(def, func(k kind) map[string]string { return spellings[k] })
}

// noteUnpaired remarks on the names that one brain uses and the other lacks.
func (p *Pair) noteUnpaired(k kind, all, used [2]map[kind][]string) {
	const most = 6
	for side, brain := range p.Names {
		free := lists.Without(all[1-side][k], all[side][k])
		var plain []string
		for _, name := range lists.Without(used[side][k], all[1-side][k]) {
			if near, ok := hint.Nearest(name, free); ok {
				p.Notes = append(p.Notes, fmt.Sprintf(
					"only %s has the %s %q; the nearest in %s is %q, and a map can pair them",
					brain, k.word, name, p.Names[1-side], near))
			} else {
				plain = append(plain, strconv.Quote(name))
			}
		}
		if len(plain) > most {
			plain = append(plain[:most-1], fmt.Sprintf("%d more", len(plain)-most+1))
		}
		if len(plain) > 0 {
			p.Notes = append(p.Notes, fmt.Sprintf("only %s has the %s %s",
				brain, wording.Plural(len(plain), k.word), strings.Join(plain, ", ")))
		}
	}
}
