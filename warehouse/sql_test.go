package warehouse_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/export"
	"github.com/playtree/playtree/internal/core"
	"github.com/playtree/playtree/internal/lowering"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/runtime"
)

// awkward gives a random brain names that would break out of a careless query.
func awkward(def runtime.Definition) *runtime.Brain {
	const tail = ` "; -- ' \ ? $1 /* é`
	for i := range def.Inputs {
		in := &def.Inputs[i]
		for k := range in.Values {
			in.Values[k] += tail
		}
		if in.Name != runtime.PreviousAction {
			old := in.Name
			in.Name += tail
			def.Walk(runtime.Visitor{Name: func(name *string) {
				if *name == old {
					*name += tail
				}
			}})
		}
	}
	def.Walk(runtime.Visitor{Action: func(name *string) { *name += tail }, Test: func(t *runtime.Test) {
		isVariable := slices.ContainsFunc(def.Variables, func(v runtime.Variable) bool { return v.Name == t.Input })
		for k := 0; k < len(t.Values) && !isVariable; k++ {
			t.Values[k] += tail
		}
	}})
	for i := range def.Actions {
		def.Actions[i].Name += tail
	}
	return must(runtime.New(def))
}

// literal spells a value as a table would hold it. Missing numbers are NULL or NaN.
func literal(in runtime.Input, v float64, random *rand.Rand) string {
	switch {
	case in.Type == runtime.TypeBool:
		return "CAST(" + map[float64]string{0: "FALSE", 1: "TRUE", -1: "NULL"}[orMinusOne(v)] + " AS BOOLEAN)"
	case in.Type == runtime.TypeEnum && math.IsNaN(v):
		return "CAST(NULL AS VARCHAR)"
	case in.Type == runtime.TypeEnum && (v < 0 || int(v) >= len(in.Values)):
		return "'unlisted'"
	case in.Type == runtime.TypeEnum:
		return sqlprint.Text(in.Values[int(v)])
	case math.IsNaN(v) && random.IntN(2) == 0:
		return "CAST(NULL AS DOUBLE PRECISION)"
	}
	return fmt.Sprintf("CAST('%v' AS DOUBLE PRECISION)", v)
}

func orMinusOne(v float64) float64 {
	if math.IsNaN(v) {
		return -1
	}
	return v
}

// remembered returns a value for one of a program's readings, with its column.
func remembered(p *core.Program, i int, random *rand.Rand) (v float64, name, literal string) {
	r, v := p.Readings[i], float64(random.IntN(9))/2
	switch literal = sqlprint.Double(fmt.Sprint(v)); r.Kind {
	case core.Age:
		return v, "age()", literal
	case core.LastAction:
		if a := random.IntN(len(p.Actions) + 1); a < len(p.Actions) {
			return float64(a), "doing()", sqlprint.Text(p.Actions[a].Name)
		}
		return core.None, "doing()", "CAST(NULL AS VARCHAR)"
	case core.SinceTest:
		name = fmt.Sprintf("since(test %d)", i+1)
	case core.SinceAction:
		name = "since(" + p.Actions[r.Of].Name + ")"
	}
	if v == 4 {
		return -core.LongAgo / 1e6, name, sqlprint.Double("NULL")
	}
	return v, name, literal
}

// likeliest is the rule of predict.
func likeliest(p *lowering.Lowered, state int, in, past []float64) string {
	odds := make([]float64, len(p.Actions)+1)
	p.Policy().Odds(int32(state), &core.Scope{Program: p.Program, In: in, Past: past, Tuned: p.Values}, odds)
	best := ""
	for i, a := range p.Actions {
		if odds[i] > slices.Max(odds)-1e-9 && (best == "" || a.Name < best) {
			best = a.Name
		}
	}
	return best
}

func TestExportedSQLAgreesWithPredict(t *testing.T) {
	brains := uint64(8)
	if os.Getenv("PLAYTREE_LONG") != "" {
		brains = 300
	}
	eachEngine(t, func(e engine) {
		for seed := range brains {
			brain, random := awkward(braintest.Brain(seed, braintest.Either(seed)).Definition()), rand.New(rand.NewPCG(seed, 3))
			p := lowering.Of(brain)
			var rows, want, names []string
			for row := range 60 {
				state := random.IntN(len(p.States))
				cells := []string{fmt.Sprint(row), sqlprint.Text(p.States[state].Name)}
				names = []string{"n", "state"}
				var in, past []float64
				for _, input := range p.Def.Inputs {
					values := append(braintest.Values(input), math.NaN())
					v := values[random.IntN(len(values))]
					in, cells, names = append(in, v), append(cells, literal(input, v, random)), append(names, sqlprint.Name(input.Name))
				}
				for i := range p.Readings {
					v, name, spelled := remembered(p.Program, i, random)
					past, cells, names = append(past, v), append(cells, spelled), append(names, sqlprint.Name(name))
				}
				rows, want = append(rows, "("+strings.Join(cells, ", ")+")"), append(want, likeliest(p, state, in, past))
				if past == nil {
					want[row] = brain.Decide(state, in).Action
				}
			}
			expression := must(export.SQL(brain))
			got, err := e.column(fmt.Sprintf("SELECT %s FROM (VALUES %s) t(%s) ORDER BY n", expression, strings.Join(rows, ", "), strings.Join(names, ", ")))
			if err != nil || !slices.Equal(got, want) {
				e.Fatalf("seed %d: %v\ngot  %q\nwant %q\n%s", seed, err, got, want, expression)
			}
		}
	})
}

func (e engine) column(query string) (cells []string, err error) {
	rows, err := e.db.Query(query)
	if err != nil {
		return nil, err
	}
	for err == nil && rows.Next() {
		var c sql.NullString
		err = rows.Scan(&c)
		cells = append(cells, c.String)
	}
	return cells, cmp.Or(err, rows.Err(), rows.Close())
}
