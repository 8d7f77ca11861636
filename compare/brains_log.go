package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/playtree/playtree/compare/internal/diff"
	"github.com/playtree/playtree/compare/internal/pair"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/audit"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/internal/replay"
	"github.com/playtree/playtree/internal/replay/scores"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/runtime"
)

// Shared returns the inputs and actions of two brains together, under the names
// that [Brains] gives them, as [dataset.Options.Like] takes them.
func Shared(a, b *runtime.Brain, opts Options) (*runtime.Definition, error) {
	brains, err := opts.pair(a, b)
	if err != nil {
		return nil, err
	}
	def := brains.Brains[0].Definition()
	for i, in := range def.Inputs {
		if in.Type == runtime.TypeInteger {
			def.Inputs[i].Type = runtime.TypeNumber // one of the brains may say so
		}
	}
	if len(def.States) == 0 {
		def.States = brains.Brains[1].Definition().States
	}
	return &def, nil
}

// Reread returns a log that was read for training as [Brains] needs it. Training leaves
// out columns, such as constant ones, that a design may test; the paths are then read
// again. Standard input cannot be, so such a log is returned as it is.
func Reread(
	ctx context.Context, a, b *runtime.Brain, log *dataset.Table, paths []string, reading dataset.Options, opts Options,
) (*dataset.Table, error) {
	shared, err := Shared(a, b, opts)
	if err != nil || log == nil || slices.Contains(paths, "-") {
		return log, err
	}
	wanted := lists.Map(shared.Inputs, func(in runtime.Input) string { return in.Name })
	columns := lists.Map(log.Inputs, func(c *dataset.Column) string { return c.Name })
	if opts.Rename == nil && !slices.Contains(cell.Pair(wanted, columns), -1) {
		return log, nil
	}
	reading.Like, reading.Rename = shared, opts.Rename
	return dataset.Read(ctx, paths, reading)
}

// play replays both brains along a log. It weighs the gaps, measures the agreement, and reviews
// the brain that is the design. It returns the pair's actions, and then the log's others.
func (c *Comparison) play(
	ctx context.Context, brains *pair.Pair, policies diff.Policies, table *dataset.Table, opts Options,
) (actions []string, err error) {
	var sides [2]*replay.Play
	var errs [2]error
	parallel.Each(2, func(side int) { sides[side], errs[side] = replay.NewPlay(ctx, brains.Brains[side], table) })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	log, states := sides[0].Log, [2]func(int32) int32{scores.States(ctx, sides[0]), scores.States(ctx, sides[1])}
	c.measure(ctx, brains, sides, policies.Weigh(ctx, brains, log, states))
	if table.Action == nil {
		return log.Actions, nil
	}
	if c.Design = opts.Design; c.Design == "" {
		c.Design = designSide(ctx, sides, brains.Learned)
	}
	side := slices.Index([]Side{SideA, SideB}, c.Design)
	c.Review = Review(audit.Run(ctx, sides[side]))
	other := sides[1-side].Design()
	for i := range c.Findings {
		f := &c.Findings[i]
		if f.LinesB = audit.LinesIn(other, *f); c.Design == SideB {
			f.LinesA, f.LinesB = f.LinesB, f.LinesA
		}
	}
	return log.Actions, nil
}

// measure says how alike the brains act on a log, given how alike their policies are there.
func (c *Comparison) measure(ctx context.Context, brains *pair.Pair, sides [2]*replay.Play, a diff.Agreement) {
	if c.Equivalent {
		a.Agreed = a.Rows
	} else if !brains.Plain() {
		// Without actions nothing shows that the rows follow on from each other, so the lower figure stands.
		later := diff.Follow(ctx, brains, sides)
		if sides[0].Action != nil || later.Agreed*a.Rows <= a.Agreed*later.Rows {
			a = later
		}
	}
	if c.Rows, c.Unreadable = a.Rows, a.Unreadable; a.Rows > 0 {
		c.Agreement = new(a.Agreed / a.Rows)
	}
	if a.Unreadable > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("the agreement leaves out %s on which %q is missing, "+
			"or has a value that neither brain lists; a map can pair the log's values with theirs",
			wording.Counted(a.Unreadable, "row"), a.Input))
	}
}

// designSide guesses which brain is the design: the one that was not learned, or else the
// one that fits the play less.
func designSide(ctx context.Context, sides [2]*replay.Play, learned [2]bool) Side {
	const sampleRows = 20_000
	costPerRow := func(play *replay.Play) float64 {
		t := play.Design().Tally(ctx, replay.Sample(play.Stretches, sampleRows))
		return t.Cost / t.Rows
	}
	isFirst := learned[1]
	if learned[0] == learned[1] {
		isFirst = costPerRow(sides[0]) >= costPerRow(sides[1])
	}
	if isFirst {
		return SideA
	}
	return SideB
}

// Gate returns why the brains do not agree on at least a share of the log, or "" if
// they do. Without a log they must be equivalent. It fails where the answer hangs on
// rows that the brains cannot read.
func (c *Comparison) Gate(share float64) (failure string, err error) {
	const rounding = 1e-9
	all, agreed := c.Rows+c.Unreadable, 0.0
	if c.Agreement != nil {
		agreed = *c.Agreement * c.Rows
	}
	switch {
	case c.Equivalent || share == 0:
		return "", nil
	case all == 0 && c.Differs():
		return "the brains differ", nil
	case len(c.Settings) > 0:
		return "the trees differ in " + wording.Counted(len(c.Settings), "setting") + ", which no log can weigh", nil
	case all == 0:
		return "the brains are not proven equivalent, and there is no log to measure their agreement on", nil
	case agreed/all >= share-rounding:
		return "", nil
	case (agreed+c.Unreadable)/all < share-rounding:
		return fmt.Sprintf("the agreement, %.4f, is under %s", *c.Agreement, wording.Number(share)), nil
	}
	unreadable, rows := wording.Number(c.Unreadable), wording.Counted(all, "row")
	return "", hint.With(
		fmt.Errorf("there is no verdict: the brains cannot read %s of the log's %s", unreadable, rows),
		"pair the log's values with the brains' in a map, or declare them in the brains")
}
