package compare

import (
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

func each[From, To any](list []From, change func(From) To) []To { return lists.Map(list, change) }

func actionNames(def *runtime.Definition) []string {
	return each(def.Actions, func(a runtime.Action) string { return a.Name })
}
