package nested

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/dataset/internal/format/jsonlog"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
)

// Split replaces each column of vectors or of JSON with its parts, unless it is to be read
// as words. Where a few cells of a needed column are broken, it returns their rows with the
// error for the first, and the parts have no value there. Any other error comes without rows.
func Split(f *frame.Frame, isWords func(*frame.Column) bool, isNeeded func(name string) bool) (map[int]bool, error) {
	var broken map[int]bool
	var first, fatal error
	f.Columns = replace(f.Columns, func(c *frame.Column) []*frame.Column {
		if fatal != nil || isWords(c) {
			return nil
		}
		like := "a vector of the usual length"
		parts, strays := splitVector(c, f.Rows)
		if parts == nil && mostly(c, jsonlog.HoldsObjects) {
			like = "sound JSON"
			parts, strays, fatal = jsonlog.Expand(c, f.Rows)
		}
		switch {
		case fatal != nil:
			fatal = fmt.Errorf("%s: %w", f.Places.Text(strays[0]), fatal)
		case few*len(strays) > f.Rows:
			return nil
		case parts != nil && strays != nil && isNeeded(c.Name):
			if broken == nil {
				err := fmt.Errorf("%s: the cell in column %q is not %s", f.Places.Text(strays[0]), c.Name, like)
				const advice = "--skip-bad-rows goes on without such rows, and --ignore %q without the column"
				broken, first = map[int]bool{}, hint.With(err, fmt.Sprintf(advice, c.Name))
			}
			for _, row := range strays {
				broken[row] = true
			}
		}
		return parts
	})
	if fatal != nil {
		return nil, fatal
	}
	for _, list := range f.Columns {
		if t := list.Things; t != nil {
			t.Columns = replace(t.Columns, func(c *frame.Column) []*frame.Column {
				if parts, strays := splitVector(c, t.Rows); strays == nil {
					return parts
				}
				return nil
			})
		}
	}
	return broken, first
}

// One in few cells may stray. With more, the column holds words.
const few = 10

// replace puts a column's parts in its place, unless it has none or their names are taken.
func replace(columns []*frame.Column, partsOf func(*frame.Column) []*frame.Column) (all []*frame.Column) {
	names := frame.Names(columns)
	isTaken := func(part *frame.Column) bool { return slices.Contains(names, part.Name) }
	for _, c := range columns {
		parts := partsOf(c)
		if parts == nil || slices.ContainsFunc(parts, isTaken) {
			parts = []*frame.Column{c}
		}
		all = append(all, parts...)
	}
	return all
}

// mostly reports whether a column has words, and at least half of its first ones fit.
func mostly(c *frame.Column, fits func(text string) bool) bool {
	const first = 20
	lead, fitting := 0, false
	for _, word := range c.Words()[:min(len(c.Words()), first)] {
		if text := cell.Clean(word); fits(text) {
			lead, fitting = lead+1, true
		} else if !cell.IsBlank(text) {
			lead--
		}
	}
	return fitting && lead >= 0
}

// splitVector returns a column for each part of a column of vectors, such as
// "pos.x" and "pos.y", or nil if it holds something else. It also returns the rows
// whose cells are no vectors of the commonest length.
func splitVector(raw *frame.Column, rows int) (parts []*frame.Column, strays []int) {
	isVector := func(text string) bool {
		axes, _ := parseVector(text)
		return axes != nil
	}
	if !mostly(raw, isVector) {
		return nil, nil
	}
	var axes []string
	vectors, having := make([][]float64, len(raw.Words())), map[int]int{}
	for code, count := range raw.Codes.Count(len(vectors)) {
		var names []string
		if names, vectors[code] = parseVector(cell.Clean(raw.Words()[code])); names != nil {
			if having[len(names)] += count; having[len(names)] > having[len(axes)] {
				axes = names
			}
		}
	}
	for _, axis := range axes {
		part := &frame.Column{Name: raw.Name + "." + axis, Kind: frame.Numeric, Mark: '.', Headerless: raw.Headerless}
		part.Reserve(rows + 1)
		parts = append(parts, part)
	}
	for row := range rows {
		if code := raw.Codes.At(row); code >= 0 && len(vectors[code]) == len(parts) {
			for i, v := range vectors[code] {
				parts[i].Numbers.Set(row, v)
			}
		} else if !cell.IsBlank(raw.Text(row)) {
			strays = append(strays, row)
		}
	}
	return parts, strays
}

// parseVector reads numbers as engines print them: "(1.0, 2.0)" in Unity and Godot,
// "Vector2(1, 2)", "<1, 2>", "[1, 2]", NumPy's "[1. 2.]" or Unreal's "X=1 Y=2". Up to
// four are called x, y, z and w, and more are numbered from 0.
func parseVector(text string) (axes []string, values []float64) {
	if open := strings.IndexAny(text, "([<{"); open >= 0 && strings.ContainsAny(text[len(text)-1:], ")]>}") &&
		(open == 0 || strings.Contains(cell.Lower(text[:open]), "vec")) {
		text = strings.Trim(text[open+1:len(text)-1], "[]") // NumPy wraps a batch of one
	} else if !strings.Contains(text, "=") {
		return nil, nil
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	// With decimal commas, "(1,5, 2,5)" has two parts and not four.
	if spaced := strings.Split(text, ", "); len(spaced) > 1 && !strings.Contains(text, "\n") {
		parts = spaced
	}
	if len(parts) < 2 || len(parts) > frame.MaxMembers {
		return nil, nil
	}
	for i, part := range parts {
		axis, numeral, named := strings.Cut(strings.Replace(part, ":", "=", 1), "=")
		switch {
		case !named && len(parts) <= 4:
			axis, numeral = "xyzw"[i:i+1], part
		case !named:
			axis, numeral = strconv.Itoa(i), part
		}
		numeral = strings.Replace(strings.TrimSpace(numeral), ",", ".", 1)
		v, ok := parsePart(numeral)
		axis = cell.Lower(strings.TrimSpace(axis))
		if !ok || named && (len(axis) != 1 || slices.Contains(axes, axis)) {
			return nil, nil
		}
		axes, values = append(axes, axis), append(values, v)
	}
	return axes, values
}

func parsePart(text string) (float64, bool) {
	if v, ok := cell.Numeral(text); ok {
		return v, true
	}
	if n, ok := cell.ParseNumber(text); ok {
		return n.Point, true
	}
	return math.NaN(), cell.IsMissing(text)
}
