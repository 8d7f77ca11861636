// Package walk visits the parts of a brain as they are written, without following "use".
package walk

import "github.com/playtree/playtree/runtime"

// A Visitor hears of the parts of a brain.
type Visitor = runtime.Visitor

// Each of these visits one kind of part, and all that is under it.
var (
	Brain = (*runtime.Definition).Walk
	Tree  = (*runtime.Tree).Walk
	Test  = (*runtime.Test).Walk
	Expr  = (*runtime.Expr).Walk
)
