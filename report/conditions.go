package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/exact/axes"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// This file gives the page's script a brain's tests and expressions.

type graphTest struct {
	Op     string  `json:"op"`
	Left   int32   `json:"left"`
	Right  int32   `json:"right"`
	Codes  []int32 `json:"codes,omitempty"`
	Of     []int32 `json:"of,omitempty"`
	Domain *domain `json:"domain,omitempty"`
}

type graphExpr struct {
	Op    string  `json:"op"`
	Index int32   `json:"index"`
	Field int32   `json:"field,omitempty"`
	Of    []int32 `json:"of,omitempty"`
}

type graphScan struct {
	Op     string `json:"op"`
	List   int32  `json:"list"`
	Filter int32  `json:"filter"`
	Key    int32  `json:"key"`
}

type graphLet struct {
	Name  string   `json:"name"`
	Expr  int      `json:"expr"`
	List  string   `json:"list,omitempty"`
	Words []string `json:"words,omitempty"`
}

// A policy reads no slot, so the script has no word for the tests and the
// expressions that do.
var (
	testOps = map[core.TestOp]string{
		core.Less: "<", core.LessEqual: "<=", core.Greater: ">", core.GreaterEqual: ">=", core.Equal: "==",
		core.In: "in", core.True: "true", core.Missing: "missing", core.Not: "not", core.And: "and", core.Or: "or",
	}
	exprOps = map[core.ExprOp]string{
		core.InputValue: "input", core.NumberValue: "number", core.ReadingValue: "reading", core.Literal: "literal",
		core.Let: "let", core.Add: "+", core.Subtract: "-", core.Multiply: "*", core.Divide: "/", core.Negate: "negate",
		core.Abs: "abs", core.Min: "min", core.Max: "max", core.Length: "length", core.Choose: "choose",
		core.ScanValue: "scan", core.PickField: "pick", core.EachField: "each",
	}
	scanOps = map[core.ScanOp]string{core.Least: "least", core.Most: "most", core.Count: "count", core.Any: "any"}
)

func (g *graph) addConditions(l *lowering.Lowered, a *atlas) {
	g.Tests, g.Lets = []graphTest{}, []graphLet{}
	for id, t := range l.Tests {
		g.Tests = append(g.Tests, graphTest{testOps[t.Op], t.Left, t.Right, t.Codes, t.Of, a.domain(l, int32(id))})
	}
	for _, scan := range l.Scans {
		g.Scans = append(g.Scans, graphScan{scanOps[scan.Op], scan.List, scan.Filter, scan.Key})
	}
	for id, e := range l.Exprs {
		g.Exprs = append(g.Exprs, graphExpr{cmp.Or(exprOps[e.Op], core.FormulaOf[e.Op]), e.Index, e.Field, e.Of})
		if e.Op != core.Let {
			continue
		}
		named, scan := graphLet{Name: wording.Visible(e.Name), Expr: id}, l.ScanOf(int32(id))
		if scan != nil && scan.Picks() {
			named.List = wording.Visible(l.Def.Inputs[scan.List].Name)
		} else if scan != nil && scan.Op == core.Any {
			named.Words = []string{"false", "true"}
		}
		g.Lets = append(g.Lets, named)
	}
	line := func(named graphLet) int { return l.Exprs[named.Expr].Text.Line }
	slices.SortStableFunc(g.Lets, func(a, b graphLet) int { return line(a) - line(b) })
}

// A domain is the values that the subject of a test can have. See Domain in assets/reach.js.
type domain struct {
	Name     string   `json:"name"`
	Min      *float64 `json:"min,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	Whole    bool     `json:"whole,omitempty"`
	Optional bool     `json:"optional,omitempty"`
}

// domain returns that of a test's axis where its left side is that axis, and otherwise all values.
func (a *atlas) domain(l *lowering.Lowered, test int32) *domain {
	t, written := &l.Tests[test], l.TestOf[test]
	if t.Left == core.None || l.ReadsSlot(test) {
		return nil
	}
	restated, ok := a.Restate(l.Program, test, axes.AllPast)
	onAxis, _ := a.OnAxis(l.Program, test, axes.AllPast)
	mayBeMirrored := t.Op == core.Equal && lowering.Declaration(l, t.Left) == nil
	if !ok || written.Right != nil || onAxis.Op != written.Op || mayBeMirrored {
		return &domain{Optional: true}
	}
	axis, _ := a.Space.Index(onAxis.Input)
	in := a.Space.Inputs[axis]
	made := &domain{Name: wording.Visible(a.name(axis)), Whole: in.Type != runtime.TypeNumber}
	made.Optional = in.Optional || restated.Of != nil || t.Op == core.Missing
	if names := replay.Spellings(in); names != nil {
		in.Range = &runtime.Range{Max: float64(len(names) - 1)}
	}
	if in.Range == nil {
		return made
	}
	// Any other end comes of the brain's numbers, which may change.
	made.Min = &in.Range.Min
	if most := in.Range.Max; most == math.Pi || most == 1 || lowering.Declaration(l, t.Left) != nil {
		made.Max = &most
	}
	return made
}
