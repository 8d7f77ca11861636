package diagram

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"

	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/internal/testkit/braintest"
)

type rect struct {
	name           string
	x0, y0, x1, y1 float64
}

func (a rect) overlaps(b rect) bool { return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1 }

// checkSheet tries every box and caption against every other, against every
// stretch of every edge, and against the sheet's borders.
func checkSheet(t *testing.T, s *sheet) {
	t.Helper()
	var solids, strokes []rect
	for _, b := range s.boxes {
		solids = append(solids, rect{"box " + b.Text, b.x, b.y - b.h/2, b.x + b.w, b.y + b.h/2})
	}
	for _, e := range s.edges {
		if caption := e.caption(); caption != "" {
			top := e.at.y - float64(len(e.lines)-1)*lineHeight - captionFont*0.8
			solids = append(solids, rect{"caption " + caption, e.at.x, top, e.at.x + textWidth(e.lines, captionFont), e.at.y + 2})
		}
		for i, b := range e.path[1:] {
			a := e.path[i]
			strokes = append(strokes, rect{"edge to " + e.To.Text, min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)})
		}
	}
	for i, a := range solids {
		if a.x0 < 0 || a.y0 < 0 || a.x1 > s.w || a.y1 > s.h {
			t.Fatalf("%v is off a sheet of %g by %g", a, s.w, s.h)
		}
		for _, others := range [][]rect{solids[:i], strokes} {
			for _, b := range others {
				if a.overlaps(b) {
					t.Fatalf("%v overlaps %v", a, b)
				}
			}
		}
	}
}

func checkPicture(t *testing.T, p *Picture) {
	t.Helper()
	sheets := p.sheets()
	w, h := arrange(sheets)
	var placed []rect
	for _, s := range sheets {
		checkSheet(t, s)
		r := rect{"panel", s.origin.x, s.origin.y, s.origin.x + s.w, s.origin.y + s.h}
		if r.x1 > w || r.y1 > h || slices.ContainsFunc(placed, r.overlaps) {
			t.Fatalf("%v is off the page, or over another", r)
		}
		placed = append(placed, r)
	}
}

func TestNothingOverlapsInRandomBrains(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 0))
		brain := braintest.Parse(t, string(design.Print(braintest.Brain(seed, braintest.Either(seed)))))
		traffic := map[int]float64{}
		for line := range 400 {
			traffic[line] = float64(rng.IntN(1 << rng.IntN(22)))
		}
		for _, layout := range layouts {
			checkPicture(t, layout(brain.Definition(), nil))
			checkPicture(t, layout(brain.Definition(), traffic))
		}
	}
}

func TestNothingOverlapsWhereEveryStateLeadsToEvery(t *testing.T) {
	src := "input x: number\n"
	for from := range 6 {
		src += fmt.Sprintf("state s%d:\n  act\n", from)
		for to := range 6 {
			src += fmt.Sprintf("  -> s%d if x < %d%s\n", to, to, strings.Repeat(" or x > 1000000", from*to%7))
		}
	}
	checkPicture(t, Flow(braintest.Parse(t, src).Definition(), nil))
}

// bushy returns a tree of so many leaves, as even as it can be.
func bushy(leaves int) string {
	var b strings.Builder
	var grow func(low, high int, indent string)
	grow = func(low, high int, indent string) {
		if high-low == 1 {
			fmt.Fprintf(&b, "%saction_%d\n", indent, low%15)
			return
		}
		middle := (low + high) / 2
		fmt.Fprintf(&b, "%sif x < %d:\n", indent, middle)
		grow(low, middle, indent+"  ")
		fmt.Fprintf(&b, "%selse:\n", indent)
		grow(middle, high, indent+"  ")
	}
	grow(0, leaves, "  ")
	return "input x: number\ntree main:\n" + b.String()
}

func TestLargeTreesKeepEveryLeaf(t *testing.T) {
	var chain strings.Builder
	chain.WriteString("input x: number\ntree main:\n  if x < 0: action_0\n")
	for i := range 4999 {
		fmt.Fprintf(&chain, "  elif x < %d: action_%d\n", i+1, i%15)
	}
	for leaves, src := range map[int]string{2000: bushy(2000), 5000: chain.String()} {
		brain := braintest.Parse(t, src)
		for name, layout := range layouts {
			p := layout(brain.Definition(), nil)
			if leaves == 2000 {
				checkPicture(t, p)
			}
			for _, text := range [][]byte{p.SVG(), p.DOT(), p.Mermaid()} {
				if got := strings.Count(string(text), "action_"); got != leaves {
					t.Errorf("%s: %.10s has %d of %d leaves", name, text, got, leaves)
				}
			}
		}
	}
}

func TestTextWidthBoundsTheFont(t *testing.T) {
	face := font.NewCache(liberation.Collection()).Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, 100)
	for r := ' '; r <= '~'; r++ {
		if actual, bound := face.Width(string(r)).Points(), textWidth([]string{string(r)}, 100); actual > bound {
			t.Errorf("%q is %g wide, over %g", r, actual, bound)
		}
	}
}
