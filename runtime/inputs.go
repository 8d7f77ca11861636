package runtime

import "github.com/playtree/playtree/internal/core"

// Inputs holds one value for each of a brain's inputs, in the order of their
// declarations: a number as it is, a bool as 0 or 1, an enum value as its
// position in [Input.Values] or as [Unlisted], and a missing value as NaN. Values
// past the end of the slice are missing. A [Blackboard] fills one by name.
//
// Lists follow those values, in the same slice. A list's own value is the position
// of its count, and after the count come its things, each with one value for each
// of [Input.Fields]. A list whose own value is missing is empty.
type Inputs []float64

// Unlisted stands for a value that its enum does not list.
const Unlisted = -1

// List returns the values of a list's things, one thing after another. input is
// the list's position among the inputs, and fields is how many each thing has.
func (in Inputs) List(input, fields int) []float64 { return core.List(in, input, fields) }

// AppendList gives a list its things, and returns the longer slice, as append does.
// in must already have a value for each input. The arguments are as for [Inputs.List].
func (in Inputs) AppendList(input, fields int, values []float64) Inputs {
	in[input] = float64(len(in))
	return append(append(in, float64(len(values)/fields)), values...)
}
