package score

// A Count is the weight of one action in a set of rows.
type Count struct {
	Action uint16
	Weight int32
}

// Counts lists the actions that occur in a set of rows, in ascending order. Its size
// goes with those alone, so a tree of thousands of actions stays small.
type Counts []Count

// Total returns the weight of all the rows.
func (c Counts) Total() (total int32) {
	for _, n := range c {
		total += n.Weight
	}
	return total
}

// Of returns the weight of one action.
func (c Counts) Of(action int) int32 {
	for _, n := range c {
		if int(n.Action) == action {
			return n.Weight
		}
	}
	return 0
}

// Loss returns the bits that it takes to name the action of every row, knowing
// only c: the entropy times the total weight.
func (c Counts) Loss() Bits {
	loss := NLogN(c.Total())
	for _, n := range c {
		loss -= NLogN(n.Weight)
	}
	return loss
}

func (c Counts) top() (top Count) {
	for _, n := range c {
		if n.Weight > top.Weight {
			top = n
		}
	}
	return top
}

// Top returns the commonest action. The first wins a tie, and 0 stands for none.
func (c Counts) Top() int { return int(c.top().Action) }

// Errors returns the weight of the rows whose action is not the commonest.
func (c Counts) Errors() int32 { return c.Total() - c.top().Weight }

// Kinds returns how many actions occur.
func (c Counts) Kinds() int { return len(c) }

// Plus returns the counts of both sets of rows together.
func (c Counts) Plus(other Counts) Counts {
	sum := make(Counts, 0, max(len(c), len(other)))
	for _, n := range other {
		for len(c) > 0 && c[0].Action < n.Action {
			sum, c = append(sum, c[0]), c[1:]
		}
		if len(c) > 0 && c[0].Action == n.Action {
			n.Weight, c = n.Weight+c[0].Weight, c[1:]
		}
		sum = append(sum, n)
	}
	return append(sum, c...)
}

// Minus returns the counts without those of a part of the rows.
func (c Counts) Minus(part Counts) Counts {
	rest := make(Counts, 0, len(c))
	for _, n := range c {
		if len(part) > 0 && part[0].Action == n.Action {
			n.Weight, part = n.Weight-part[0].Weight, part[1:]
		}
		if n.Weight > 0 {
			rest = append(rest, n)
		}
	}
	return rest
}

// A Tally has a weight for every action, for loops that count rows.
type Tally []int32

// Counts returns the actions that occur.
func (t Tally) Counts() Counts {
	kinds := 0
	for _, n := range t {
		kinds += int(min(n, 1))
	}
	counts := make(Counts, 0, kinds)
	for action, n := range t {
		if n > 0 {
			counts = append(counts, Count{uint16(action), n})
		}
	}
	return counts
}

// Total returns the weight of all the rows.
func (t Tally) Total() (total int32) {
	for _, n := range t {
		total += n
	}
	return total
}

// Subtract takes other from t.
func (t Tally) Subtract(other []int32) {
	for i, n := range other[:len(t)] {
		t[i] -= n
	}
}
