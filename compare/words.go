package compare

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/region"
	"github.com/playtree/playtree/internal/wording"
	"github.com/playtree/playtree/runtime"
)

// String returns the finding as one line: "line 12: ... (1,840 rows)".
func (f Finding) String() string {
	return fmt.Sprintf("line %d: %s (%s)", f.Line, f.Text, wording.Counted(f.Rows, "row"))
}

// String returns the likeliest actions first, as "run 75%, taunt 25%", or a
// certain action's name alone.
func (o Odds) String() string {
	const most = 4
	names := o.likeliestFirst()
	if len(names) == 1 {
		return names[0]
	}
	var parts []string
	rest := 0.0
	for i, name := range names {
		if i < most-1 || len(names) == most {
			parts = append(parts, name+" "+wording.Percent(o[name]))
		} else {
			rest += o[name]
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("%d others %s", len(names)-most+1, wording.Percent(rest)))
	}
	return strings.Join(parts, ", ")
}

func (o Odds) likeliestFirst() []string {
	return slices.SortedFunc(maps.Keys(o), func(a, b string) int { return cmp.Or(cmp.Compare(o[b], o[a]), cmp.Compare(a, b)) })
}

// spell returns a region as a test in the .tree language, or "" for the whole space.
func spell(space *region.Space, r region.Region) string {
	if t := space.RegionTest(r); t != nil {
		return design.PrintTest(*t, space.Inputs)
	}
	return ""
}

func example(inputs []runtime.Input, point runtime.Inputs) Example {
	e := make(Example, len(inputs))
	for i, in := range inputs {
		switch x := point[i]; {
		case math.IsNaN(x), in.Type == runtime.TypeEnum && x < 0:
			e[in.Name] = nil
		case in.Type == runtime.TypeEnum:
			e[in.Name] = in.Values[int(x)]
		case in.Type == runtime.TypeBool:
			e[in.Name] = x == 1
		default:
			e[in.Name] = x
		}
	}
	return e
}
