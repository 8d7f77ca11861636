package runtime

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const (
	formatName    = "playtree"
	formatVersion = 3 // the newest
)

type file struct {
	// Schema lets an editor find the JSON Schema. It is read and dropped.
	Schema  string `json:"$schema,omitempty"`
	Format  string `json:"format"`
	Version int    `json:"version"`
	Definition
}

// JSON returns the brain in the shared runtime format. The same brain always
// gives the same bytes, with the first version of the format that can say it.
func (b *Brain) JSON() []byte { return encode(b.def, " ") }

func encode(def Definition, indent string) []byte {
	// These two lists are [] when empty, not null.
	def.Inputs, def.Actions = append([]Input{}, def.Inputs...), append([]Action{}, def.Actions...)
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	// Encoding fails only on a number that is not finite, which validate refuses.
	_ = enc.Encode(file{Format: formatName, Version: version(def), Definition: def})
	return out.Bytes()
}

// Parse loads a brain from the shared runtime format, and validates all of it.
func Parse(data []byte) (*Brain, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, &Error{Message: "the file is empty"}
	}
	// The version comes first, so that a newer file is called newer, not malformed.
	var s struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, jsonError(data, err)
	}
	switch {
	case s.Format != formatName:
		return nil, &Error{Message: fmt.Sprintf(`not a brain: it lacks "format": %q`, formatName)}
	case s.Version > formatVersion:
		return nil, &Error{Message: fmt.Sprintf(
			"the brain has format version %v, newer than this playtree reads (%d); upgrade playtree",
			s.Version, formatVersion)}
	case s.Version < 1:
		return nil, &Error{Path: "version", Message: "must be a whole number from 1"}
	}
	data, err := checkKeys(data)
	if err != nil {
		return nil, err
	}
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, jsonError(data, err)
	}
	b, err := New(f.Definition)
	if err == nil && version(b.def) > f.Version {
		message := fmt.Sprintf("is %d, but the brain uses what version %d added", f.Version, version(b.def))
		return nil, &Error{Path: "version", Message: message}
	}
	return b, err
}

// place names the line and column of the last byte read.
func place(data []byte, offset int64) string {
	before := data[:max(0, min(int(offset), len(data))-1)]
	column := len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:])) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

func jsonError(data []byte, err error) error {
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		cause := syntax.Error()
		// Within a word or a number, encoding/json takes the end for a space.
		endsInWord := int(syntax.Offset) == len(data) && strings.Contains(cause, "character ' '")
		if strings.Contains(cause, "unexpected end") || endsInWord {
			cause = "the JSON ends too soon; the file may have been cut off"
		} else if strings.Contains(cause, "max depth") {
			cause = fmt.Sprintf("nested more than %d levels deep", maxDepth)
		}
		return &Error{Message: place(data, syntax.Offset) + ": " + cause}
	case errors.As(err, &mismatch) && mismatch.Field == "":
		return &Error{Message: "not a brain: it holds a JSON " + mismatch.Value + ", not an object"}
	case errors.As(err, &mismatch):
		key := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return &Error{Message: fmt.Sprintf("%s: %q must hold %s, not %s",
			place(data, mismatch.Offset), key, jsonKinds[mismatch.Type.Kind()], mismatch.Value)}
	}
	return &Error{Message: err.Error()}
}

var jsonKinds = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number",
	reflect.String: "text", reflect.Slice: "an array", reflect.Struct: "an object",
	reflect.Map: "an object",
}

var kindsOfVersion1 = []Kind{
	KindAction, KindIf, KindUse, KindCheck, KindPass, KindFail, KindRandom, KindSequence, KindSelector,
	KindPriority, KindInvert, KindUntilFail, KindTimeout, KindCooldown, KindWait,
}

var exprsOfVersion2 = []ExprOp{
	ExprNumber, ExprName, ExprAdd, ExprSubtract, ExprMultiply, ExprDivide, ExprNegate,
	ExprAbs, ExprMin, ExprMax, ExprLength, ExprSince, ExprAge,
}

// version returns the first version of the format that can say a definition.
func version(d Definition) int {
	first := 1
	needs := func(version int, when bool) {
		if when {
			first = max(first, version)
		}
	}
	needs(2, len(d.Lets)+len(d.Variables)+len(d.Approximated) > 0 || d.RestartNextTick || d.Delay != 0)
	needs(3, len(d.Settings) > 0 || slices.ContainsFunc(d.Inputs, Input.isList))
	for _, a := range d.Actions {
		needs(2, a.Held)
		needs(3, a.Lasts != nil || len(a.Sends) > 0)
	}
	d.Walk(Visitor{
		source:    func(s *Source) { needs(2, s.File != "" || s.Node != "") },
		everyTest: func(t *Test) { needs(2, t.Left != nil || t.Right != nil || t.Op == OpDoing) },
		Expr:      func(e *Expr) { needs(3, !slices.Contains(exprsOfVersion2, e.Op) || len(e.Actions) > 0) },
		Node: func(n *Node) {
			hasOption := n.On != OnEnd || n.Reactive || n.NextTick || n.Late || n.Early || n.Cooled
			needs(2, !slices.Contains(kindsOfVersion1, n.Kind) || n.Count != nil || hasOption)
		},
	})
	return first
}
