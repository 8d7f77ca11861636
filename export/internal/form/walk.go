package form

import "slices"

// Walk calls visit on each statement of body, those of inner blocks too.
func Walk(body []Stmt, visit func(Stmt)) {
	for _, s := range body {
		visit(s)
		Walk(s.Body, visit)
	}
}

// WalkExprs calls visit on each expression of body, and on each of its parts.
func WalkExprs(body []Stmt, visit func(Expr)) {
	Walk(body, func(s Stmt) { walkExprs(visit, s.Args...) })
}

func walkExprs(visit func(Expr), exprs ...Expr) {
	for _, e := range exprs {
		visit(e)
		switch e := e.(type) {
		case Field:
			walkExprs(visit, e.Of)
		case NameOf:
			walkExprs(visit, e.Value)
		case Call:
			walkExprs(visit, e.Args...)
		case Operation:
			walkExprs(visit, e.Args...)
		}
	}
}

// Uses reports whether body names v.
func Uses(body []Stmt, v *Var) (used bool) {
	WalkExprs(body, func(e Expr) { used = used || e == Expr(v) })
	return used
}

// Changes reports whether the function assigns to v after declaring it.
func (f *Func) Changes(v *Var) (changed bool) {
	Walk(f.Body, func(s Stmt) { changed = changed || (s.Verb == Set || s.Verb == Write) && s.Args[0] == Expr(v) })
	return changed
}

// Writes reports whether the function, or one that it calls, assigns to a part of its parameter v.
func (f *Func) Writes(v *Var) (writes bool) {
	Walk(f.Body, func(s Stmt) {
		if s.Verb == Set {
			walkExprs(func(e Expr) { writes = writes || e == Expr(v) }, s.Args[0])
		}
	})
	WalkExprs(f.Body, func(e Expr) {
		call, _ := e.(Call)
		if at := slices.Index(call.Args, Expr(v)); at >= 0 && !writes {
			writes = call.Writes(call.Params[at])
		}
	})
	return writes
}

// Parts holds the private things that a program uses.
type Parts struct {
	// Funcs has each function where it is first called. CalleesFirst has the
	// same ones, each after all those that it calls.
	Funcs, CalleesFirst []*Func
	Globals             []*Var
}

// Parts finds what the public functions use, in order of first use.
func (p Program) Parts() (parts Parts) {
	funcs, globals := map[*Func]bool{}, map[*Var]bool{}
	var visit func(Expr)
	visit = func(e Expr) {
		if v, ok := e.(*Var); ok && v.Global && !globals[v] {
			globals[v], parts.Globals = true, append(parts.Globals, v)
		}
		if call, ok := e.(Call); ok && !call.Public && !funcs[call.Func] {
			funcs[call.Func], parts.Funcs = true, append(parts.Funcs, call.Func)
			WalkExprs(call.Body, visit)
			parts.CalleesFirst = append(parts.CalleesFirst, call.Func)
		}
	}
	for _, f := range p.Funcs {
		WalkExprs(f.Body, visit)
	}
	walkExprs(visit, p.Extra...)
	return parts
}
