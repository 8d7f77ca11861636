package frame

// A column's storage reaches from the first row to its last cell. Where each row
// brings a new key, that is rows times columns before the limit on columns is
// met. So the cells of columns that few rows have wait in a list.

type sparseCell struct {
	row  int
	text string
}

// UsualColumns is how many columns a batch may have before those that turn up
// after its first row are taken to be rare.
const UsualColumns = 256

// SetText sets a row of the nest's column from a cell's text.
func (n *Nest) SetText(row int, text []byte) {
	known := len(n.batch.Columns)
	c := n.Column(row)
	c.rare = c.rare || len(n.batch.Columns) > max(known, UsualColumns) && row > 0
	if c.rare {
		c.sparse = append(c.sparse, sparseCell{row, string(text)})
	} else {
		c.SetText(row, text)
	}
}

// joinSparse takes the waiting cells of from, whose row 0 is row.
func (c *Column) joinSparse(row int, from *Column) {
	for _, waiting := range from.sparse {
		c.sparse = append(c.sparse, sparseCell{row + waiting.row, waiting.text})
	}
	const rowsPerCell = 8 // from which the list is the larger
	n := len(c.sparse)
	if from.sparse = nil; from.Len() > 0 || n > 0 && n*rowsPerCell > c.sparse[n-1].row {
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
func Settle(columns []*Column) {
	for _, c := range columns {
		if c.settle(); c.Things != nil {
			Settle(c.Things.Columns)
		}
	}
}
