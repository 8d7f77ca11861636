package lower

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"sync"

	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// The core says sin, atan2 and their like once, in a small part of Go. This file
// turns that source into the neutral form, so every target gets the same bits.

// formulaSource holds the functions and constants of [core.Formulas], by name.
var formulaSource = sync.OnceValue(func() map[string]ast.Node {
	file, err := parser.ParseFile(token.NewFileSet(), "", core.Formulas,
		parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		panic(err) // the same text has been compiled
	}
	declared := map[string]ast.Node{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			declared[n.Name.Name] = n
		case *ast.ValueSpec:
			declared[n.Names[0].Name] = n.Values[0]
		}
		return true
	})
	return declared
})

var formulaOps = map[token.Token]form.Op{
	token.ADD: form.Add, token.SUB: form.Subtract, token.MUL: form.Product, token.QUO: form.Divide,
	token.LSS: form.Less, token.LEQ: form.LessEqual, token.GTR: form.Greater, token.GEQ: form.GreaterEqual,
	token.EQL: form.Equal, token.NEQ: form.NotEqual, token.LAND: form.And, token.LOR: form.Or,
}

// clearerNames keeps formulas clear of names that exported code has for other things.
var clearerNames = map[string]string{"root": "square root", "turn": "full turn"}

// A translator reads one function of the formulas.
type translator struct {
	*lowerer
	locals map[string]*form.Var
}

// formula returns the function of that name.
func (l *lowerer) formula(name string) *form.Func {
	if l.helpers[name] == nil {
		source, t := formulaSource()[name].(*ast.FuncDecl), translator{l, map[string]*form.Var{}}
		params := lists.Map(source.Type.Params.List[0].Names, t.declare)
		doc, body := strings.TrimPrefix(source.Doc.Text(), name+" "), lists.Map(source.Body.List, t.stmt)
		l.helpers[name] = private(cmp.Or(clearerNames[name], name), doc, form.TypeValue, body, params...)
	}
	return l.helpers[name]
}

func (t translator) declare(name *ast.Ident) *form.Var {
	t.locals[name.Name] = variable(name.Name, form.TypeValue)
	return t.locals[name.Name]
}

func (t translator) stmt(source ast.Stmt) form.Stmt {
	switch s := source.(type) {
	case *ast.ReturnStmt:
		return give(t.expr(s.Results[0]))
	case *ast.IfStmt:
		return when(t.expr(s.Cond), lists.Map(s.Body.List, t.stmt)...)
	}
	assign := source.(*ast.AssignStmt)
	name, value := assign.Lhs[0].(*ast.Ident), t.expr(assign.Rhs[0])
	if assign.Tok == token.DEFINE {
		return let(t.declare(name), value)
	}
	return set(t.locals[name.Name], value)
}

func (t translator) expr(source ast.Expr) form.Expr {
	switch e := source.(type) {
	case *ast.ParenExpr:
		return t.expr(e.X)
	case *ast.BasicLit:
		value, _ := strconv.ParseFloat(e.Value, 64)
		return form.Real(value)
	case *ast.Ident:
		return t.name(e.Name)
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.BinaryExpr:
		return t.binary(e)
	}
	return t.call(source.(*ast.CallExpr))
}

func (t translator) name(name string) form.Expr {
	if local := t.locals[name]; local != nil {
		return local
	}
	if t.consts[name] == nil {
		value := t.expr(formulaSource()[name].(ast.Expr))
		t.consts[name] = constant(cmp.Or(clearerNames[name], name), form.TypeReal, value)
	}
	return t.consts[name]
}

func (t translator) unary(e *ast.UnaryExpr) form.Expr {
	operand := t.expr(e.X)
	if e.Op == token.NOT {
		return not(operand)
	}
	if literal, ok := operand.(form.Real); ok {
		return -literal
	}
	return minus(form.Real(0), operand)
}

func (t translator) binary(e *ast.BinaryExpr) form.Expr {
	left, right := t.expr(e.X), t.expr(e.Y)
	dividend, leftIsLiteral := left.(form.Real)
	divisor, rightIsLiteral := right.(form.Real)
	if e.Op == token.QUO && leftIsLiteral && rightIsLiteral {
		return dividend / divisor // some languages would divide them as integers
	}
	return formulaOps[e.Op].Apply(left, right)
}

func (t translator) call(e *ast.CallExpr) form.Expr {
	args := lists.Map(e.Args, t.expr)
	callee, _ := e.Fun.(*ast.Ident)
	if inMath, ok := e.Fun.(*ast.SelectorExpr); ok {
		callee = inMath.Sel
	}
	switch callee.Name {
	case "float64":
		return args[0] // no product is fused in the form
	case "NaN":
		return missing
	case "Abs":
		return t.magnitude(args[0])
	case "Sqrt":
		return form.Root.Apply(args...)
	case "Mod":
		return form.Modulo.Apply(args...)
	}
	return t.formula(callee.Name).Apply(args...)
}
