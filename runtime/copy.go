package runtime

import (
	"maps"
	"slices"
	"strconv"
)

// copied returns a deep copy of a definition, as a visitor has changed it.
func copied(d Definition, v Visitor) Definition {
	v.copies = true
	d.Walk(v)
	return d
}

// complete copies a valid definition. It fills in constants, lists every action, and
// leaves one way to say each thing.
func complete(d Definition) Definition {
	consts, unlisted := map[string]float64{}, map[string]bool{}
	for _, k := range d.Consts {
		consts[k.Name] = k.Value
	}
	d = copied(d, Visitor{
		Action: func(name *string) { unlisted[*name] = true },
		Number: func(n *Number) {
			if n.Const != "" {
				n.Value = consts[n.Const]
			}
			if n.Value == 0 {
				n.Value = 0 // not -0, which would print and hash differently
			}
		},
		everyTest: func(t *Test) {
			if t.Left != nil && t.Left.Op == ExprName {
				t.Input, t.Left = t.Left.Name, nil
			}
			if t.Right != nil && t.Right.Op == ExprNumber {
				t.Number, t.Right = t.Right.Number, nil
			}
		},
	})
	for i, v := range d.Variables {
		if v.Initial == v.input().Values[0] {
			d.Variables[i].Initial = ""
		}
	}
	for _, a := range d.Actions {
		delete(unlisted, a.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(unlisted)) {
		d.Actions = append(d.Actions, Action{Name: name})
	}
	return d
}

// strip copies a definition without its debug data.
func strip(d Definition) Definition {
	renamed := map[string]string{}
	for i, t := range d.Trees {
		renamed[t.Name] = "t" + strconv.Itoa(i+1)
	}
	d.Comment, d.Consts = "", nil
	d = copied(d, Visitor{
		source: func(s *Source) { *s = Source{} },
		Number: func(n *Number) { n.Const = "" },
		Node: func(n *Node) {
			if n.Kind == KindUse {
				n.Name = renamed[n.Name]
			}
		},
	})
	for i, t := range d.Trees {
		d.Trees[i].Name = renamed[t.Name]
	}
	return d
}
