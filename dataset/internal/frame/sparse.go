package frame

// A column's storage reaches from the first row to its last cell. Where each row
// brings a new key, that is rows times columns before the limit on columns is
// met. So the cells of columns that few rows have wait in a list.

type sparseCell struct {
	row  int
	text string
}

// SetSparse is SetText for a column that few rows are expected to have. A column
// of a batch is set in one way or the other.
func (c *Column) SetSparse(row int, text []byte) {
	c.sparse = append(c.sparse, sparseCell{row, string(text)})
}

// joinSparse takes the waiting cells of from, whose row 0 is row.
func (c *Column) joinSparse(row int, from *Column) {
	for _, waiting := range from.sparse {
		c.sparse = append(c.sparse, sparseCell{row + waiting.row, waiting.text})
	}
	const rowsPerCell = 8 // from which the list is the larger
	if from.sparse = nil; from.Len() > 0 || len(c.sparse)*rowsPerCell > row {
		c.settle()
	}
}

func (c *Column) settle() {
	for _, waiting := range c.sparse {
		c.SetText(waiting.row, []byte(waiting.text))
	}
	c.sparse = nil
}

// Settle stores the cells that wait. It comes after the last [Frame.Add].
func (f *Frame) Settle() {
	for _, c := range f.Columns {
		c.settle()
	}
}
