// Package score measures how mixed the actions in a set of rows are.
//
// All scores are whole numbers, so a sum does not depend on its order, and two
// splits that part the rows alike tie exactly.
package score

import "math"

// Bits is an amount of information, in fixed point.
type Bits int64

// One is one bit.
const One Bits = 1 << 20

// Never is more than any tree costs, and small enough to add to.
const Never Bits = 1 << 61

// Of converts a number of bits.
func Of(bits float64) Bits { return Bits(bits * float64(One)) }

// Float returns b as a number of bits.
func (b Bits) Float() float64 { return float64(b) / float64(One) }

// table holds n·log2(n) for the counts that most lookups ask for.
var table [1 << 14]Bits

func init() {
	for n := 2; n < len(table); n++ {
		table[n] = compute(int32(n))
	}
}

//go:noinline
func compute(n int32) Bits {
	return Bits(math.Round(float64(n) * math.Log(float64(n)) * (math.Log2E * float64(One))))
}

// NLogN returns n·log2(n), which is 0 for 0.
func NLogN(n int32) Bits {
	if uint32(n) < uint32(len(table)) {
		return table[n]
	}
	return compute(n)
}

// Counts holds the weight of each action in a set of rows.
type Counts []int32

// Total returns the weight of all the rows.
func (c Counts) Total() int32 {
	var total int32
	for _, n := range c {
		total += n
	}
	return total
}

// Loss returns the bits that it takes to name the action of every row, knowing
// only c: the entropy times the total weight.
func (c Counts) Loss() Bits {
	var total int32
	var sum Bits
	for _, n := range c {
		total += n
		sum += NLogN(n)
	}
	return NLogN(total) - sum
}

// Top returns the commonest action. The first wins a tie.
func (c Counts) Top() int {
	top := 0
	for action, n := range c {
		if n > c[top] {
			top = action
		}
	}
	return top
}

// Errors returns the weight of the rows whose action is not the commonest.
func (c Counts) Errors() int32 { return c.Total() - c[c.Top()] }

// Kinds returns how many actions occur.
func (c Counts) Kinds() int {
	kinds := 0
	for _, n := range c {
		if n > 0 {
			kinds++
		}
	}
	return kinds
}

// Add adds other to c.
func (c Counts) Add(other []int32) {
	for i, n := range other[:len(c)] {
		c[i] += n
	}
}

// Subtract takes other from c.
func (c Counts) Subtract(other []int32) {
	for i, n := range other[:len(c)] {
		c[i] -= n
	}
}

// Choose returns the bits that it takes to name k of n things.
func Choose(n, k int) float64 {
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

var smallFactorials = func() (logs [257]float64) {
	for n := 2; n < len(logs); n++ {
		logs[n] = logs[n-1] + math.Log2(float64(n))
	}
	return logs
}()

func logFactorial(n int) float64 {
	if n < len(smallFactorials) {
		return smallFactorials[n]
	}
	ln, _ := math.Lgamma(float64(n + 1))
	return ln * math.Log2E
}

// Of returns the weight of one action.
func (c Counts) Of(action int) int32 { return c[action] }
