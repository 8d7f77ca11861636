package diagram

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/playtree/playtree/internal/text/wording"
)

const (
	wrapAt   = 52  // characters on a line before a break is sought
	longLine = 160 // characters on a line before a break is forced
	maxLines = 8
)

// Whole rounds a sum of weights to a number of rows, but never down to none.
func Whole(rows float64) int {
	if rows <= 0 {
		return 0
	}
	return int(max(1, min(math.Round(rows), 1e15)))
}

// wrap breaks text into lines at spaces outside quotes, so that names stay
// whole. Past maxLines, as with a set of a thousand values, it ends in "…".
func wrap(text string) []string {
	runes := []rune(wording.Visible(text))
	var lines []string
	start, space, quoted := 0, 0, false
	for i, r := range runes {
		switch {
		case r == '"' && (i == 0 || runes[i-1] != '\\'):
			quoted = !quoted
		case r == ' ' && !quoted && !besideEquals(runes, i):
			space = i
		}
		switch {
		case i-start >= wrapAt && space > start:
			lines, start = append(lines, string(runes[start:space])), space+1
		case i-start >= longLine:
			lines, start = append(lines, string(runes[start:i])), i
		}
		if len(lines) == maxLines-1 && len(runes)-start > wrapAt {
			return append(lines, "…")
		}
	}
	return append(lines, string(runes[start:]))
}

// besideEquals reports whether a space stands next to a lone "=", as in "(cone = 0.1)".
func besideEquals(runes []rune, space int) bool {
	return strings.Contains(string(runes[max(0, space-2):min(len(runes), space+3)]), " = ")
}

// textWidth bounds the width of the longest line, in Helvetica or a font with
// its metrics, with room for a wider one: the viewer picks the font.
func textWidth(lines []string, size float64) float64 {
	widest := 0.0
	for _, line := range lines {
		ems := 0.0
		for _, r := range line {
			ems += runeWidth(r)
		}
		widest = max(widest, ems)
	}
	return widest * size
}

func runeWidth(r rune) float64 {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth, unicode.Is(unicode.So, r):
		return 1.2
	case strings.ContainsRune(` !'"(),-./:;I[\]fijlrt|·`, r):
		return 0.36
	case strings.ContainsRune("%@MWmw…", r):
		return 1.02
	case unicode.IsUpper(r), strings.ContainsRune("#&+<=>~", r), r > unicode.MaxLatin1:
		return 0.78
	}
	return 0.62
}
