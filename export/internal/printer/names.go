package printer

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/export/internal/ident"
	"github.com/playtree/playtree/internal/lists"
)

// namePublic gives identifiers to what a game sees, and returns the scope of the top level.
// These come first, so that a change inside the trees never changes one.
func (l *Language) namePublic(b *form.Brain) *ident.Scope {
	top := ident.NewScope(l.keywords)
	for _, f := range b.Funcs {
		f.ID = top.Take(l.public.Of(f.Name))
	}
	top.Reserve(l.globals)
	l.nameFields(b.Tuning, l.notTuned)
	for _, record := range []*form.Record{b.Inputs, b.Agent, b.Step} {
		l.nameFields(record, l.notFields)
	}
	stems := map[form.Type]string{} // of the types that inputs have
	for _, in := range b.Inputs.Fields {
		stems[in.Type] = in.ID
	}
	for _, thing := range b.Things {
		thing.ID = top.Take(l.typeName.Of(thing.List.ID + " item"))
		l.nameFields(thing, l.notFields+" "+thing.ID)
		for _, field := range thing.Fields {
			stems[field.Type] = thing.List.ID + " " + field.ID
		}
	}
	for _, e := range b.Enums() {
		stem, suffix := e.Name, ""
		if e.Unlisted != nil {
			stem, suffix = stems[e], " value"
		}
		e.ID = top.Take(l.typeName.Of(stem + suffix))
		e.ParserID = top.Take(l.public.Of("parse " + stem + suffix))
		e.NamerID = top.Take(l.public.Of(stem + suffix + " name"))
		l.nameMembers(top, e, stem)
	}
	return top
}

func (l *Language) nameFields(record *form.Record, reserved string) {
	texts := lists.Map(record.Fields, func(v *form.Var) string { return v.Name })
	for i, id := range ident.NewScope(l.keywords, reserved).TakeAll(l.field, texts) {
		record.Fields[i].ID = id
	}
}

func (l *Language) nameMembers(top *ident.Scope, e *form.Enum, stem string) {
	scope, style := ident.NewScope(l.keywords, l.notMembers), l.member
	if l.flatMembers {
		scope, style.Prefix = top, l.typeName.Of(stem)
	}
	for _, m := range []*form.Member{e.Absent, e.Unlisted} {
		if m != nil {
			m.ID = scope.Take(style.Of(m.Name))
		}
	}
	for i, id := range scope.TakeAll(style, lists.Map(e.Named, func(m *form.Member) string { return m.Name })) {
		e.Named[i].ID = id
	}
}

// nameLocals names the parameters and local variables, and keeps the top level clear of them.
func (l *Language) nameLocals(top *ident.Scope, funcs []*form.Func) {
	scope, ids := ident.NewScope(l.keywords), map[string]string{}
	for _, f := range funcs {
		locals := slices.Clone(f.Params)
		form.Walk(f.Body, func(s form.Stmt) { locals = append(locals, s.Var) })
		for _, v := range slices.DeleteFunc(locals, func(v *form.Var) bool { return v == nil }) {
			if ids[v.Name] == "" {
				ids[v.Name] = scope.Take(l.local.Of(v.Name))
				top.Reserve(ids[v.Name])
			}
			v.ID = ids[v.Name]
		}
	}
}

// crowdPrefix comes before private names where there are too many for the top level.
const crowdPrefix = "private."

// namePrivate names the parts of a program, each after a prefix.
func (l *Language) namePrivate(top *ident.Scope, parts form.Parts, prefix string) {
	for _, f := range parts.Funcs {
		f.ID = prefix + top.Take(l.private.Of(f.Name))
	}
	for _, v := range parts.Globals {
		text := v.Name
		if v.Initial != nil && strings.HasPrefix(camel.Of(text), "replay") {
			text = "const " + text // such names are the test program's, which in Go shares the package
		}
		v.ID = prefix + top.Take(l.constant.Of(text))
	}
}
