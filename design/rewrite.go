package design

import (
	"errors"
	"slices"
	"strings"

	"github.com/playtree/playtree/runtime"
)

// Rewrite returns the .tree text src with the constants, thresholds, times and
// weights of changed, and every other character as it was. changed is the text's
// own definition with only such numbers edited. A use of a constant keeps its
// name unless its Const has been cleared. Text that was not UTF-8 becomes so if
// anything changes.
func Rewrite(src []byte, changed runtime.Definition) ([]byte, error) {
	const name = "the brain to rewrite"
	brain, err := Parse(name, src)
	if err != nil {
		return nil, err
	}
	p := newParser(name, decode(src))
	p.numbered = true
	places, before, after := numbers(p.file()), numbers(brain.Definition()), numbers(changed)
	if len(after) != len(before) {
		return nil, errors.New("the changed brain differs in more than its numbers")
	}
	var edits []token
	for i, n := range after {
		if n.Const == before[i].Const && (n.Const != "" || n.Value == before[i].Value) {
			continue
		}
		at := p.literals[int(places[i].Value)]
		n.Value /= at.scale
		at.text = numberText(&n)
		edits = append(edits, at.token)
	}
	if edits == nil {
		return src, nil
	}
	out := []byte(splice(p.text, edits))
	if _, err := Parse(name, out); err != nil {
		return nil, err
	}
	return out, nil
}

func splice(text string, edits []token) string {
	slices.SortFunc(edits, func(a, b token) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(text[done:e.start] + e.text)
		done = e.end
	}
	return out.String() + text[done:]
}

// numbers lists all that Rewrite can change, in an order that depends only on the
// definition's structure.
func numbers(def runtime.Definition) (list []runtime.Number) {
	add := func(n *runtime.Number) {
		if n != nil {
			list = append(list, *n)
		}
	}
	for _, k := range def.Consts {
		add(&runtime.Number{Value: k.Value})
	}
	eachTest(&def, func(t *runtime.Test) { add(t.Number) })
	eachNode(&def, func(n *runtime.Node) {
		add(n.Seconds)
		add(n.MaxSeconds)
		if n.Kind == runtime.KindRandom {
			for _, b := range n.Branches {
				add(&runtime.Number{Value: float64(b.Weight)})
			}
		}
	})
	for _, s := range def.States {
		for _, t := range s.Transitions {
			add(t.After)
		}
	}
	return list
}
