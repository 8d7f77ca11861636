package mistreevous

import (
	"errors"
	"strconv"
	"testing"

	"github.com/playtree/playtree/design/internal/editor"
)

// checkSpans makes sure that each number is where tuning would write it.
func checkSpans(t *testing.T, v editor.Value) {
	t.Helper()
	if v.Kind == editor.Number {
		if x, _ := strconv.ParseFloat(v.Span.Text(), 64); x != v.Number {
			t.Fatalf("%v is not at %q", v.Number, v.Span.Text())
		}
	}
	for _, item := range v.Items {
		checkSpans(t, item)
	}
	for _, f := range v.Fields {
		checkSpans(t, f.Value)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`/* a */ root [R] { lotto [1,2] until(C, -1.5e3, "x\"", $y, null) then succeed { wait [3] branch [R] } }`)
	f.Add(`[{"type": "root", "child": {"type": "action", "call": "A", "args": [1.5, {"$": "x"}, [true, null]]}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(*editor.File) ([]editor.Value, error){parseMDSL, parseJSON} {
			roots, err := parse(editor.NewFile("t", text))
			if err == nil {
				checkSpans(t, editor.Value{Items: roots})
			} else if fault, ok := errors.AsType[*editor.Error](err); !ok || fault.Line == 0 {
				t.Fatalf("no place in %v", err)
			}
		}
	})
}
