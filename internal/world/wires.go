package world

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/runtime"
)

// A wire carries one of the world's inputs to one of the brain's.
type wire struct {
	from, to int
	codes    []float64 // for an enum: the brain's code for each of the world's
	// For a list: a wire for each of the brain's fields, and how many the world's things have.
	fields []wire
	width  int
}

// wire joins each input that a brain wants to the one of its name.
func (w *World) wire(offered, wanted []runtime.Input, what string) (wires []wire, err error) {
	names := lists.Map(offered, func(in runtime.Input) string { return in.Name })
	for to, in := range wanted {
		if in.Name == runtime.PreviousAction && what == "input" {
			continue
		}
		from := slices.Index(names, in.Name)
		if from < 0 {
			slices.Sort(names)
			advice := fmt.Sprintf("its %ss are %s", what, strings.Join(names, ", "))
			return nil, hint.With(fmt.Errorf("world %s has no %s %q", w.Name, what, in.Name), advice)
		}
		have := offered[from]
		if in.Type != have.Type && (!isNumber(in) || !isNumber(have)) {
			return nil, fmt.Errorf("in world %s, %s %q is of type %s, not %s",
				w.Name, what, in.Name, have.Type, in.Type)
		}
		next := wire{from: from, to: to, width: len(have.Fields)}
		for _, value := range have.Values {
			next.codes = append(next.codes, float64(slices.Index(in.Values, value)))
		}
		if next.fields, err = w.wire(have.Fields, in.Fields, "field"); err != nil {
			return nil, err
		}
		wires = append(wires, next)
	}
	return wires, nil
}

func isNumber(in runtime.Input) bool {
	return in.Type == runtime.TypeNumber || in.Type == runtime.TypeInteger
}

// carry writes what is sensed into in, which has a place for each input, and appends the lists.
func carry(wires []wire, sensed, in runtime.Inputs) runtime.Inputs {
	for _, w := range wires {
		switch {
		case w.fields != nil:
			var things []float64
			for thing := range slices.Chunk(sensed.List(w.from, w.width), w.width) {
				things = append(things, carry(w.fields, thing, make(runtime.Inputs, len(w.fields)))...)
			}
			in = in.AppendList(w.to, len(w.fields), things)
		case w.codes != nil:
			in[w.to] = w.codes[int(sensed[w.from])]
		default:
			in[w.to] = sensed[w.from]
		}
	}
	return in
}
