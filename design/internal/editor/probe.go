package editor

// A Probe is a node that a recorder watches.
type Probe struct {
	Address string
	Kind    ProbeKind
	// Name is the action's, the column's or, for a subtree, the tree's.
	Name string
	// Key is the variable or the property to read, and Default stands for its absence.
	Key     string
	Default Value
}

// A ProbeKind says what a recorder notes of a node.
type ProbeKind string

// The kinds of probe.
const (
	ProbeAction    ProbeKind = "action"    // that it runs, and how it ends
	ProbeCondition ProbeKind = "condition" // its answer
	ProbeVariable  ProbeKind = "variable"  // a key of the blackboard, as the node finds it
	ProbeProperty  ProbeKind = "property"  // a property of the agent, likewise
	ProbeSubtree   ProbeKind = "subtree"   // nothing: the addresses under it start again
)

// Probe has recorders watch a node.
func (b *Builder) Probe(o Origin, p Probe) {
	if p.Address = o.Address; p.Address != "" {
		b.Probes = append(b.Probes, p)
	}
}
