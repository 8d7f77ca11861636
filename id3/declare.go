package id3

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// declare declares all that like does, and what else a brain's trees and lets need.
func (w *writer) declare(def *runtime.Definition, like runtime.Definition) {
	read := map[string]bool{}
	def.Walk(runtime.Visitor{
		Name: func(name *string) { read[*name] = true },
		Expr: func(e *runtime.Expr) {
			if e.Number != nil {
				read[e.Number.Const] = true
			}
		},
		Test: func(t *runtime.Test) {
			if t.Number != nil {
				read[t.Number.Const] = true
			}
		},
	})
	def.Consts = slices.DeleteFunc(like.Consts, func(c runtime.Const) bool { return !read[c.Name] })
	def.Inputs, def.Actions = w.inputs(like.Inputs, read, def.Lets), w.actions(def, like.Actions)
	for i := range def.Consts {
		def.Consts[i].Source = runtime.Source{}
	}
	for i := range def.Lets {
		def.Lets[i].Source = runtime.Source{}
	}
}

// inputs returns some declared inputs, and then the log's others that are read.
func (w *writer) inputs(declared []runtime.Input, read map[string]bool, lets []runtime.Let) []runtime.Input {
	logged := slices.Clip(w.style().Inputs[:len(w.found.Table.Inputs)])
	for _, clock := range w.found.Table.Clocks() {
		logged = append(logged, clock.Input)
	}
	for _, in := range logged {
		at := slices.IndexFunc(declared, func(d runtime.Input) bool { return d.Name == in.Name })
		switch {
		case !read[in.Name]:
		case at < 0:
			in.Range, in.Fields = nil, readFields(in, read, lets)
			declared = append(declared, in)
		default: // the log may have values that Like lacks; reading has warned of those
			declared[at].Optional, declared[at].Values = in.Optional || declared[at].Optional, in.Values
		}
	}
	for i := range declared {
		declared[i].Source = runtime.Source{}
	}
	return declared
}

// readFields returns those fields of a list that are read, so that a game need not give the others.
func readFields(list runtime.Input, read map[string]bool, lets []runtime.Let) (fields []runtime.Input) {
	for _, field := range list.Fields {
		isRead := func(let runtime.Let) bool {
			return let.Value.List == list.Name && (read[let.Name+"."+field.Name] || read[let.Value.Each+"."+field.Name])
		}
		if field.Range = nil; slices.ContainsFunc(lets, isRead) {
			fields = append(fields, field)
		}
	}
	if fields == nil { // it is only counted, but a list needs a field
		return slices.Clone(list.Fields[:min(len(list.Fields), 1)])
	}
	return fields
}
