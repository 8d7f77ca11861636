package lower

import (
	"github.com/playtree/playtree/export/internal/form"
	"github.com/playtree/playtree/internal/core"
)

// currentPath returns the function that gives an agent's path. Each is worked out here,
// so the function only looks one up.
func (l *lowerer) currentPath() *form.Func {
	paths := table("leaf paths", "holds the path of each leaf.", form.TypeText)
	for state, root := range l.roots {
		root.each(func(n *node) {
			if n.canRun() {
				paths.Items = append(paths.Items, form.Text(l.Path(int32(state), n.id)))
			}
		})
	}
	stateAlone := func(state int) []form.Stmt { return block(give(form.Text(l.Path(int32(state), core.None)))) }
	body := block(when(l.foreign, stateAlone(0)...))
	if paths.Items != nil {
		leaf := variable("leaf", form.TypeInt)
		running := all(above(leaf, form.Int(0)), atMost(leaf, form.Int(len(paths.Items))))
		if l.plain {
			running = all(isNot(l.lastAction, l.none), running)
		}
		body = append(body,
			let(leaf, form.SavedLeaf.Apply(l.leaf(), l.agent)),
			when(running, give(item(paths, minus(leaf, form.Int(1))))))
	}
	const doc = "returns where the agent's last tick left it, for a debug label: its state or tree, " +
		"and each step down to the running action or wait, with its line in the design."
	return public("current path", doc, form.TypeText, append(body, l.byState(l.state, stateAlone)...), l.agent)
}
