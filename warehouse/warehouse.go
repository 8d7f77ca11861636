// Package warehouse learns from, and scores a brain on, a table in Trino or
// PostgreSQL that is too large to fetch.
//
// [dataset.Read] takes such a table's address, and gives a sample of it. [Train]
// and [Evaluate] take that sample, and have the engine count the rest. Given any
// other table, they are [id3.Train] and [compare.Evaluate].
//
// An engine can follow only a brain that has no memory. For any other, both use
// the sample, and a note says so.
package warehouse

import (
	"context"
	"errors"
	"fmt"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/runtime"
)

// Evaluate scores a brain on every row of a log's table. The figures that depend on
// the row before, those on changes and repeats, are always the sample's.
func Evaluate(
	ctx context.Context, brain *runtime.Brain, log *dataset.Table,
) (*compare.Evaluation, []dataset.Note, error) {
	sampled, err := compare.Evaluate(ctx, brain, log)
	if err != nil || log.Remote == nil {
		return sampled, nil, err
	}
	counts, err := log.Remote.Count(ctx, brain, 0)
	if errors.Is(err, dataset.ErrNotCountable) {
		return sampled, []dataset.Note{onSample(err)}, nil
	} else if err != nil {
		return nil, nil, err
	}
	// One row of a cell, with the weight of all, scores as they would.
	var rows []int32
	var weights []float64
	for _, c := range counts.Cells {
		rows, weights = append(rows, c.Examples[0]), append(weights, c.Rows)
	}
	cells := counts.Examples.Subset(rows)
	cells.Weights, cells.Episodes = weights, lists.Range(len(rows))
	whole, err := compare.Evaluate(ctx, brain, cells)
	if err != nil {
		return nil, nil, err
	}
	whole.Changes, whole.AccuracyOnChanges = sampled.Changes, sampled.AccuracyOnChanges
	whole.Baselines.Repeat = sampled.Baselines.Repeat
	const text = "the scores count the whole table; changes, repeats and findings are the sample's"
	return whole, []dataset.Note{{Text: text}}, nil
}

func onSample(why error) dataset.Note {
	return dataset.Note{Text: fmt.Sprintf("only the sample is used, as %v", why)}
}
