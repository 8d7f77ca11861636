// Package arff reads Weka's format.
package arff

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/internal/text/wording"
)

// Read reads the rest of a source.
func Read(s *source.Source) error {
	s.Format = "arff"
	var attributes []attribute
	nested := 0 // relational attributes that have not ended
	for {
		head, err := s.In.Ahead, error(nil)
		if bytes.IndexByte(head, '\n') < 0 {
			if head, err = s.In.PeekLines(); err != nil {
				return err
			}
		}
		if len(head) == 0 {
			return errors.New("there is no @data line")
		}
		line, size := s.Line, source.LineSize(head)
		word, rest := cutWord(bytes.TrimSpace(head[:size]))
		if err := s.CheckText(head[:size]); err != nil {
			return err
		}
		s.Consume(size)
		switch {
		case word == "@end" && nested > 0:
			nested--
		case word == "@data" && attributes != nil:
			return readRows(s, attributes)
		case word == "@attribute" && len(attributes) <= frame.MaxColumns:
			a, err := parseAttribute(rest)
			if err != nil {
				return s.ErrorAt(line, err)
			}
			if nested == 0 {
				attributes = append(attributes, a)
			}
			if a.relational {
				nested++
			}
		case word == "@attribute":
			return frame.ErrTooManyColumns
		case word != "" && word != "@relation" && word[0] != '%' && !source.HasCommentMark([]byte(word)):
			return s.ErrorAt(line, fmt.Errorf("expected @attribute or @data, not %q", wording.Clip(word)))
		}
	}
}

// Matches reports whether text, from its first line that is no comment, is ARFF.
func Matches(content []byte) bool {
	word, _ := cutWord(content[:min(len(content), 20)])
	return word == "@relation" || word == "@attribute"
}

// cutWord returns the first word of a line, in lower case, and the rest.
func cutWord(line []byte) (word string, rest []byte) {
	end := bytes.IndexAny(line, " \t\r\n")
	if end < 0 {
		end = len(line)
	}
	return strings.ToLower(string(line[:end])), bytes.TrimSpace(line[end:])
}

// An attribute is a column as the header declares it.
type attribute struct {
	name   string
	kind   frame.Kind
	values []string
	// pattern and layout are "" but for dates with a declared format.
	pattern, layout string
	relational      bool
	// unread is why the column is left out, if it is.
	unread string
}

func parseAttribute(text []byte) (attribute, error) {
	var split splitter
	name, text, err := split.value(text, " \t{")
	if err != nil {
		return attribute{}, err
	}
	a := attribute{name: string(name)}
	text = bytes.TrimSpace(text)
	kind, rest := cutWord(text)
	switch kind, _, _ = strings.Cut(kind, "%"); {
	case kind == "numeric" || kind == "real" || kind == "integer":
		a.kind = frame.Numeric
	case kind == "date":
		a.kind = frame.Time
		var pattern []byte
		pattern, _, err = split.value(rest, "{")
		if a.pattern, a.layout = string(pattern), dateLayout(string(pattern)); a.pattern != "" && a.layout == "" {
			a.unread = fmt.Sprintf("dates in the format %q cannot be read", pattern)
		}
	case kind == "string":
	case kind == "relational":
		a.relational, a.unread = true, "it holds whole tables"
	case strings.HasPrefix(kind, "{"):
		a.kind = frame.Nominal
		if rest, err = split.row(text[1:], '}'); err == nil && len(rest) == 0 {
			err = fmt.Errorf(`the values of attribute %q have no closing "}"`, name)
		}
		a.values = lists.Map(split.cells, func(value []byte) string { return string(value) })
	default:
		err = hint.With(fmt.Errorf("attribute %q has the type %q, which cannot be read", name, wording.Clip(kind)),
			"the types are numeric, integer, real, string, date and {a, b}; a name with spaces needs quotes")
	}
	return a, err
}

func readRows(s *source.Source, attributes []attribute) error {
	var names []string
	var read []int
	for i, a := range attributes {
		if a.unread != "" {
			s.LeaveOut(a.name, a.unread)
		} else {
			names, read = append(names, a.name), append(read, i)
		}
	}
	columns, err := s.NewColumns(names)
	if err != nil {
		return err
	}
	for i, c := range columns {
		c.Kind, c.Declared = attributes[read[i]].kind, attributes[read[i]].values
		c.Verbatim = c.Verbatim || c.Kind == frame.Nominal
	}
	s.Mark = '.'
	return s.ParseBlocks(columns, source.CutLines, func(result *source.Parsed) source.Parser {
		return (&parser{Parsed: result, attributes: attributes, read: read}).parse
	})
}

// dateFields turns the fields of Java's SimpleDateFormat, in which ARFF declares dates,
// into those of Go's layouts. Go reads a fraction after the seconds without being told.
var dateFields = map[string]string{
	"yyyy": "2006", "yy": "06", "MMMM": "Jan", "MMM": "Jan", "MM": "1", "M": "1", "dd": "2", "d": "2",
	"EEEE": "Mon", "EEE": "Mon", "HH": "15", "H": "15", "hh": "3", "h": "3", "a": "PM", "mm": "4", "m": "4",
	"ss": "5", "s": "5", ".SSS": "", ",SSS": "", "XXX": "Z07:00", "XX": "Z0700", "X": "Z07", "Z": "Z0700", "z": "MST",
}

var (
	dateField = regexp.MustCompile(`'[^']*'|[.,]S+|y+|M+|d+|E+|H+|h+|m+|s+|X+|[A-Za-z]`)
	longName  = regexp.MustCompile(`\b([A-Z]{3})[A-Z]+\b`)
)

// dateLayout returns the layout for a pattern, or "" if it has a field that Go lacks.
func dateLayout(pattern string) string {
	known := true
	layout := dateField.ReplaceAllStringFunc(pattern, func(field string) string {
		if field[0] == '\'' {
			return strings.ToUpper(strings.Trim(field, "'"))
		}
		part, ok := dateFields[field]
		known = known && ok
		return part
	})
	if !known {
		return ""
	}
	return layout
}

// parseDate takes months and days by their whole names too, in any case, as Java does.
func parseDate(layout, text string) (seconds float64, ok bool) {
	return cell.Time(layout, longName.ReplaceAllString(strings.ToUpper(text), "$1"))
}
