package sqlprint

import (
	"fmt"
	"math"

	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lists"
)

// Conditions on the first operand of a pattern, and on its second.
const (
	isThere      = "%[1]s <= " + infinity
	isFinite     = "ABS(%[1]s) < " + infinity
	secondFinite = "ABS(%[2]s) < " + infinity
)

// patterns spells the operations of one or two operands. The core's formulas become the engine's own
// functions, whose last digits may differ. PostgreSQL would stop at an operand that they have no value for.
var patterns = map[core.ExprOp]string{
	core.Let: "%[1]s", core.Negate: "(- %[1]s)", core.Abs: "ABS(%[1]s)",
	core.Add: "(%s + %s)", core.Subtract: "(%s - %s)", core.Multiply: "(%s * %s)", core.Divide: "(%s / NULLIF(%s, 0))",

	core.Sqrt:  only("SQRT(%[1]s)", "%[1]s >= 0"),
	core.Sign:  only("SIGN(%[1]s)", isThere),
	core.Sin:   only("SIN(%[1]s)", isFinite),
	core.Cos:   only("COS(%[1]s)", isFinite),
	core.Atan2: only("ATAN2(%[1]s + 0, %[2]s + 0)", isFinite, secondFinite), // adding 0 makes -0 the same as 0
	core.Mod:   only("%[1]s - %[2]s * FLOOR(%[1]s / %[2]s)", isFinite, secondFinite, "%[2]s > 0"),
	core.Wrap: "CASE WHEN ABS(%[1]s) <= " + Number(math.Pi) + " THEN %[1]s" +
		" WHEN " + isFinite + " THEN ATAN2(SIN(%[1]s), COS(%[1]s)) END",
}

func (p *Printer) arithmetic(e *core.Expr) string {
	of := lists.Map(e.Of, func(id int32) string {
		if len(p.Exprs[id].Of) == 0 {
			return Double(p.number(id)) // whole numbers and decimals would not round as the brain's doubles do
		}
		return p.number(id)
	})
	each := func(pattern string) []string {
		return lists.Map(of, func(operand string) string { return fmt.Sprintf(pattern, operand) })
	}
	switch e.Op {
	case core.Min: // PostgreSQL's LEAST and GREATEST pass over what is missing
		return only("LEAST"+join(", ", of...), each(isThere)...)
	case core.Max:
		return only("GREATEST"+join(", ", of...), each(isThere)...)
	case core.Length:
		return "SQRT" + join(" + ", each("%[1]s * %[1]s")...)
	case core.Choose:
		return "CASE WHEN " + p.Test(e.Index) + " THEN " + of[0] + " ELSE " + of[1] + " END"
	case core.InputValue, core.NumberValue, core.ReadingValue, core.SlotValue, core.Literal,
		core.ScanValue, core.PickField, core.EachField:
		panic("sqlprint: neither a policy nor a tree without memory reads a variable")
	case core.Let, core.Add, core.Subtract, core.Multiply, core.Divide, core.Negate, core.Abs,
		core.Sqrt, core.Sign, core.Sin, core.Cos, core.Atan2, core.Wrap, core.Mod:
	}
	return fmt.Sprintf(patterns[e.Op], of[0], of[len(of)-1])
}

// only gives a value where some conditions hold, and otherwise NULL.
func only(value string, conditions ...string) string {
	return "CASE WHEN " + join(" AND ", conditions...) + " THEN " + value + " END"
}
