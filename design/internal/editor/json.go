package editor

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// ParseJSON returns the value in a file, with the span of each part. A number's Text is its numeral.
func ParseJSON(file *File) (Value, error) {
	if err := json.Unmarshal([]byte(file.Text), new(json.RawMessage)); err != nil {
		at := Span{File: file}
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			at.Start = max(0, int(bad.Offset)-1)
		}
		return Value{}, at.Errorf("", "%v", err)
	}
	d := jsonDecoder{json.NewDecoder(strings.NewReader(file.Text)), file}
	d.UseNumber()
	return d.value().Outer(), nil
}

// A jsonDecoder reads text that is known to be valid.
type jsonDecoder struct {
	*json.Decoder
	file *File
}

func (d jsonDecoder) value() Value {
	rest := strings.TrimLeft(d.file.Text[d.InputOffset():], " \t\r\n,:")
	v := Value{Span: Span{File: d.file, Start: len(d.file.Text) - len(rest)}}
	token, _ := d.Token()
	switch t := token.(type) {
	case bool:
		v.Kind, v.Text = Bool, strconv.FormatBool(t)
	case string:
		v.Kind, v.Text = String, t
	case json.Number:
		v.Kind, v.Text = Number, t.String()
		v.Number, _ = t.Float64()
	case json.Delim:
		for d.More() {
			if t == '[' {
				v.Items = append(v.Items, d.value())
			} else {
				v.Fields = append(v.Fields, Field{Name: d.value().Text, Value: d.value()})
			}
		}
		_, _ = d.Token() // the closing bracket
		if v.Kind = List; t == '{' {
			v.Kind = Dictionary
		}
	}
	v.Span.End = int(d.InputOffset())
	return v
}
