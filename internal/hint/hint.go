// Package hint attaches the mend to an error, and finds the name that a user
// probably meant.
package hint

import (
	"errors"
	"fmt"
	"strings"
)

type hinted struct {
	error
	hint string
}

func (h hinted) Hint() string  { return h.hint }
func (h hinted) Unwrap() error { return h.error }

// With returns err with advice on how to mend it. Empty advice adds nothing.
func With(err error, advice string) error {
	if err == nil || advice == "" {
		return err
	}
	return hinted{err, advice}
}

// Of returns the advice of the first error in err's chain that has a Hint
// method, or "".
func Of(err error) string {
	var h interface{ Hint() string }
	if errors.As(err, &h) {
		return h.Hint()
	}
	return ""
}

// DidYouMean returns `did you mean "x"?` for the nearest of names, or "" where
// none is near.
func DidYouMean(word string, names []string) string {
	if near, ok := Nearest(word, names); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return ""
}

// Nearest returns the name fewest edits away from word, ignoring case, if at
// most about a third of word has to change. The earlier name wins a tie.
func Nearest(word string, names []string) (string, bool) {
	w := []rune(strings.ToLower(word))
	best, limit := -1, min(len(w)/3+1, 8)+1
	for i, name := range names {
		n := []rune(strings.ToLower(name))
		if max(len(n)-len(w), len(w)-len(n)) >= limit || len(n) > 200 {
			continue
		}
		if d := distance(w, n); d < limit && d < max(len(w), len(n)) {
			best, limit = i, d
		}
	}
	if best < 0 {
		return "", false
	}
	return names[best], true
}

// distance is the Levenshtein distance.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range b {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j+1]+1, row[j]+1)
		}
	}
	return row[len(b)]
}
