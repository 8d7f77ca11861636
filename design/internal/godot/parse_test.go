package godot

import (
	"errors"
	"testing"

	"github.com/playtree/playtree/design/internal/editor"
)

// The spellings are those of Godot's VariantWriter, in versions 3 and 4.
var values = map[string]string{
	`-4.37114e-08`: "-0.0000000437114", `inf_neg`: "-Inf", `true`: "true", `null`: "null", `&"idle"`: "idle", `^"A/B"`: "A/B",
	`"a\"b\\c\u00e9\ud83d\ude00\U01F600"`: `a"b\cé😀😀`, "\"two\n[lines]\"": "two\n[lines]",
	`Vector2( 1, -0.5 )`: "Vector2(1, -0.5)", `ExtResource( 3 )`: "ExtResource(3)", `PackedStringArray()`: "PackedStringArray()",
	"[1, [2], ]": "[1, [2]]", "{\n\"a\": 1,\n2: [] ; why\n}": "[a: 1, 2: []]",
	`Array[int]([1, 2])`: "[1, 2]", `Dictionary[String, ExtResource("1")]({"a": 1})`: "[a: 1]",
	`Object(InputEventKey,"device":-1)`: "Object(device, -1)",
}

const head = "; a comment\n[gd_resource type=\"X\" format=3]\n\n[resource]\n"

func TestValues(t *testing.T) {
	for text, want := range values {
		doc, err := Parse(editor.NewFile("t.tres", head+"a/b:c = "+text+"\n\"last one\" = 1\n"))
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		properties := doc.Resource().Properties
		if v := properties.Get("a/b:c"); v.String() != want || v.Span.Text() != text || properties.Get("last one").Number != 1 {
			t.Errorf("%s: got %s at %q", text, v, v.Span.Text())
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range values {
		f.Add(head + "x = " + text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(editor.NewFile("t.tres", text))
		if err != nil {
			if fault, ok := errors.AsType[*editor.Error](err); !ok || fault.Line == 0 {
				t.Fatalf("no place in %v", err)
			}
			return
		}
		for _, s := range doc.Sections {
			for _, p := range s.Properties {
				if again, ok := ParseValue(p.Span.Text()); !ok || again.String() != p.String() {
					t.Fatalf("%s is not at %q", p.Value, p.Span.Text())
				}
			}
		}
	})
}
