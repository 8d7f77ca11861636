package id3

import (
	"slices"

	"github.com/playtree/playtree/runtime"
)

// misleading marks the rows of the log where an action cut into another in a way
// that would bend what is learned, and counts them. A rough tree shows which.
//
// Dice that are rolled while one of their own actions runs show only when they
// pick another, since a running action does not start again. And the previous
// action is then the one before the abandoned one, so it is no step of a combo.
func (l *learner) misleading() (marks []bool, count int) {
	abandoned := l.abandoned()
	if abandoned == nil {
		return nil, 0
	}
	pilot := l.extend(l.plan.Sample, l.seed, tariff(l.plan.Sample, 0))
	// otherwise is the log as it would be had each abandoned action ended.
	otherwise := *l.Matrix
	if j := slices.IndexFunc(l.table.Inputs, isPrevious); j >= 0 && l.Columns[j].Codes != nil && !l.Columns[j].Numeric {
		otherwise.Columns = slices.Clone(l.Columns)
		otherwise.Columns[j].Codes = l.asPrevious(j, abandoned)
	}
	marks = make([]bool, l.table.Len())
	for row, action := range abandoned {
		if action < 0 {
			continue
		}
		counts := pilot.Find(l.Matrix, int32(row)).Counts
		least := DefaultMinOdds * float64(counts.Total())
		rolled := float64(counts[action]) >= least && float64(counts.Errors()) >= least
		if rolled || pilot.Find(&otherwise, int32(row)).Counts.Top() != counts.Top() {
			marks[l.tableRow(row)] = true
			count++
		}
	}
	return marks, count
}

// abandoned returns, for each decision, the label of the running action that it
// cut into, or -1. It returns nil where the log does not say.
func (l *learner) abandoned() []int16 {
	t := l.table
	if t.Started == nil || t.Results == nil {
		return nil
	}
	running := slices.Repeat([]int16{-1}, t.Len())
	for _, rows := range t.Sequences() {
		for i, row := range rows[1:] {
			if before := t.Action.Code(int(rows[i])); before >= 0 && t.Results[row] == runtime.Running {
				running[row] = l.labelOf[before]
			}
		}
	}
	abandoned := make([]int16, l.Len())
	for row := range abandoned {
		if abandoned[row] = running[l.tableRow(row)]; abandoned[row] == int16(l.Labels[row]) {
			abandoned[row] = -1
		}
	}
	return abandoned
}

// asPrevious returns the codes of column j, the previous action, with each
// abandoned action in its place.
func (l *learner) asPrevious(j int, abandoned []int16) []uint8 {
	codeOf := make([]int, l.Actions)
	for label, name := range l.actions {
		codeOf[label] = slices.Index(l.table.Inputs[j].Values, name)
	}
	codes := slices.Clone(l.Columns[j].Codes)
	for row, action := range abandoned {
		if action >= 0 && codeOf[action] >= 0 {
			codes[row] = uint8(codeOf[action])
		}
	}
	return codes
}
