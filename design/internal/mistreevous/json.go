package mistreevous

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// parseJSON returns the root nodes of a definition, each value with its span.
func parseJSON(file *editor.File) ([]editor.Value, error) {
	if err := json.Unmarshal([]byte(file.Text), new(json.RawMessage)); err != nil {
		at := editor.Span{File: file}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at.Start = max(0, int(syntax.Offset)-1)
		}
		return nil, at.Errorf("", "%v", err)
	}
	d := jsonDecoder{json.NewDecoder(strings.NewReader(file.Text)), file}
	d.UseNumber()
	v := d.value()
	if v.Kind == editor.List {
		return v.Items, nil
	}
	return []editor.Value{v}, nil
}

// A jsonDecoder reads text that is known to be valid.
type jsonDecoder struct {
	*json.Decoder
	file *editor.File
}

func (d jsonDecoder) value() editor.Value {
	rest := strings.TrimLeft(d.file.Text[d.InputOffset():], " \t\r\n,:")
	v := editor.Value{Span: editor.Span{File: d.file, Start: len(d.file.Text) - len(rest)}}
	token, _ := d.Token()
	switch t := token.(type) {
	case bool:
		v.Kind, v.Text = editor.Bool, strconv.FormatBool(t)
	case string:
		v.Kind, v.Text = editor.String, t
	case json.Number:
		v.Kind = editor.Number
		v.Number, _ = t.Float64()
	case json.Delim:
		for v.Kind = editor.List; d.More(); {
			if t == '[' {
				v.Items = append(v.Items, d.value())
			} else {
				v.Fields = append(v.Fields, editor.Field{Name: d.value().Text, Value: d.value()})
			}
		}
		_, _ = d.Token() // the closing bracket
		if property := v.Fields.Get("$"); len(v.Fields) == 1 && property.Kind == editor.String {
			v.Kind, v.Text, v.Fields = editor.Reference, property.Text, nil
		} else if t == '{' {
			v.Kind = editor.Dictionary
		}
	}
	v.Span.End = int(d.InputOffset())
	return v
}
