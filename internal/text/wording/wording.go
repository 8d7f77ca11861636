// Package wording spells counts, shares, lists and users' text for people to read.
package wording

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/playtree/playtree/internal/lists"
)

// Count returns a count with commas between its thousands. One that is not whole
// is rounded, to two digits if it is small.
func Count(n float64) string {
	if n < 10 {
		return strconv.FormatFloat(n, 'g', 2, 64)
	}
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Counted returns a count with its noun: "1 row", "1,840 rows".
func Counted[N int | float64](n N, noun string) string {
	return Count(float64(n)) + " " + Plural(n, noun)
}

// Plural returns a regular noun in the form that goes with a count.
func Plural[N int | float64](n N, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// Percent returns a share from 0 to 1 as a whole percentage.
func Percent(share float64) string { return percent(share, 0) }

// FinePercent is [Percent] with one decimal.
func FinePercent(share float64) string { return percent(share, 1) }

// percent adds decimals rather than round to 0% or 100% a share that is neither.
func percent(share float64, decimals int) string {
	const sure = 1e-9
	edge := 100 * min(share, 1-share)
	for edge > sure && edge <= 0.5*math.Pow10(-decimals) {
		decimals++
	}
	return strconv.FormatFloat(100*share, 'f', decimals, 64) + "%"
}

// Number returns a number as a designer would type it: the shortest text that
// reads back as exactly x, which .tree files rely on.
func Number(x float64) string {
	if size := math.Abs(x); size >= 1e15 || size < 1e-9 && size > 0 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// List returns "a", "a and b" or "a, b and c", with the given last word.
func List(items []string, and string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + and + " " + items[len(items)-1]
}

// Lines returns "line 3" or "lines 3, 5 and 9", and counts those past the first few.
func Lines(lines []int, most int) string {
	return Plural(len(lines), "line") + " " + Some(lists.Map(lines, strconv.Itoa), most+1)
}

// Some returns "a, b and c", or "a, b and 5 more" where there are more than most.
func Some(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most-1:most-1], Count(float64(len(items)-most+1))+" more")
	}
	return List(items, "and")
}

// Names joins names with commas, as a flag takes them, and cuts a long list short.
func Names(names []string) string {
	const most = 16
	if len(names) > most {
		return Some(names, most)
	}
	return strings.Join(names, ", ")
}

// Clip shortens a user's text for a message.
func Clip(text string) string {
	if runes := []rune(text); len(runes) > 60 {
		return string(runes[:57]) + "..."
	}
	return text
}

// Visible spells the characters that cannot be drawn, or that XML forbids, as
// escapes such as \n.
func Visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
