package editor

import "slices"

// An embedding says where the text of a string stands in the file that holds it. The offset
// inner[i] in the string is at outer[i] there, and those after it follow byte for byte.
type embedding struct {
	start        Span
	inner, outer []int
}

// Embed returns the text of a string that begins at start, as a file to parse. Its faults are
// told at their places in the outer file. inner, which ascends, and outer are as in an embedding.
func Embed(start Span, text string, inner, outer []int) *File {
	f := NewFile(start.File.Path, text)
	f.within = &embedding{start, inner, outer}
	return f
}

func (e *embedding) place(offset int) int {
	next, _ := slices.BinarySearch(e.inner, offset+1)
	if next == 0 {
		return e.start.Start
	}
	return min(e.outer[next-1]+offset-e.inner[next-1], len(e.start.File.Text))
}

// outer returns a span of an embedded string as one of the file that holds it.
func (s Span) outer() Span {
	if s.File == nil || s.File.within == nil {
		return s
	}
	e := s.File.within
	outer := Span{File: e.start.File, Start: e.place(s.Start)}
	if outer.End = outer.Start; s.End > s.Start {
		outer.End = max(outer.Start, min(e.place(s.End-1)+1, len(outer.File.Text)))
	}
	return outer
}

// Outer moves the spans of a value that was parsed from an embedded string to the file that holds it.
func (v Value) Outer() Value {
	v.Span = v.Span.outer()
	return v.Map(Value.Outer)
}
