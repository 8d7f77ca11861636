package core

// Dice is a MINSTD generator (Park, Miller and Stockmeyer, 1993). Its state is
// from 1 to modulus-1. No product here reaches 2^53, so a language that has only
// doubles gets the same rolls.
type Dice uint32

const (
	modulus    = 2147483647
	multiplier = 48271
	// half squared is just under modulus.
	half = 46340
)

// NewDice scrambles a seed with a Feistel network, because MINSTD is linear:
// seeds 1, 2, 3 would otherwise give rolls in step with each other. Seeds under
// half² all get different states.
func NewDice(seed uint32) Dice {
	x := int64(seed) % (half * half)
	hi, lo := x/half, x%half
	for round := int64(1); round <= 6; round++ {
		t := lo + 7919*round
		hi, lo = lo, (hi+t*t%65521)%half
	}
	return Dice(hi*half + lo + 1)
}

// roll returns a number from 0 to n-1. It scales, where a remainder would be
// simpler, so that weights 3:1 and 75:25 make the same picks.
func (d *Dice) roll(n int64) int64 {
	*d = Dice(int64(*d) * multiplier % modulus)
	return (int64(*d) - 1) * n / (modulus - 1)
}

// duration picks how long a wait lasts: its shortest time, plus 0 to 1000
// thousandths of its spread. A wait with a spread never takes no time at all.
func (d *Dice) duration(micros, spread int64) int64 {
	if spread == 0 {
		return micros
	}
	return max(1, micros+spread*d.roll(1001)/1000)
}

// count picks a whole number from least to most.
func (d *Dice) count(least, most int64) int64 {
	if most <= least {
		return least
	}
	return least + d.roll(most-least+1)
}

// Valid reports whether the generator can be in this state.
func (d Dice) Valid() bool { return d > 0 && d < modulus }
