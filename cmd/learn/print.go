package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/internal/text/wording"
)

// Results go to standard output. Notes and warnings go to standard error, in
// lower case, with the place first, then the cause, then the mend.

func (c *command) note(texts ...string) {
	quiet, _ := c.Flags().GetBool("quiet") // every command has the flag
	for _, text := range texts {
		if !quiet {
			fmt.Fprintf(c.ErrOrStderr(), "learn: note: %s\n", text)
		}
	}
}

func (c *command) warn(text string) { fmt.Fprintf(c.ErrOrStderr(), "learn: warning: %s\n", text) }

func (c *command) printNotes(notes []dataset.Note) {
	for _, n := range notes {
		if n.Warning {
			c.warn(n.Text)
		} else {
			c.note(n.Text)
		}
	}
}

// A page prints lines after a margin, with users' control characters spelled out.
type page struct {
	out    io.Writer
	margin string
}

func (p page) linef(format string, args ...any) {
	fmt.Fprintln(p.out, strings.TrimRight(p.margin+wording.Visible(fmt.Sprintf(format, args...)), " "))
}

// paragraph is linef after an empty line.
func (p page) paragraph(format string, args ...any) {
	p.linef("")
	p.linef(format, args...)
}

func (p page) indented() page { return page{p.out, p.margin + "  "} }

// textIf is fmt.Sprintf if a condition holds, and otherwise empty.
func textIf(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// A table is rows of cells.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// columns prints a table. align has "<" or ">" for each column.
func (p page) columns(align string, rows table) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(wording.Visible(text)))
		}
	}
	for i := range widths {
		if align[i] == '<' {
			widths[i] *= -1 // as fmt takes it
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = fmt.Sprintf("%*s", widths[i], wording.Visible(text))
		}
		p.linef("%s", strings.Join(cells, "  "))
	}
}

func jsonEncoder(out io.Writer, margin string) *json.Encoder {
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	enc.SetIndent(margin, "  ")
	return enc
}

// print prints a command's result: by printText, or as JSON. If that is of a log that is a sample, "rows" counts
// the whole table, and "sampled_rows" the sample. The log may be nil.
func (c *command) print(result any, log *dataset.Table, printText func()) error {
	if !c.asJSON {
		printText()
		return nil
	}
	if log == nil || log.Remote == nil {
		return jsonEncoder(c.out, "").Encode(result)
	}
	rows, err := log.Total(c.Context())
	if err != nil {
		return err
	}
	var keys map[string]json.RawMessage
	text, err := json.Marshal(result)
	if err = cmp.Or(err, json.Unmarshal(text, &keys)); err != nil {
		return err
	}
	keys["rows"], keys["sampled_rows"] = fmt.Append(nil, rows), fmt.Append(nil, log.Len())
	return jsonEncoder(c.out, "").Encode(keys)
}

// streamLines prints a header and then a line for each row, without holding them all.
func streamLines[Row any](to io.Writer, header string, rows iter.Seq[Row], line func(Row) string) error {
	out := bufio.NewWriterSize(to, 1<<16)
	_, _ = out.WriteString(header) // a later write, or Flush, fails too
	for row := range rows {
		if _, err := out.WriteString(line(row)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// streamJSON prints, as print would, an object with the number of rows and a list of them under key.
func streamJSON[Row, Entry any](to io.Writer, key string, count int, rows iter.Seq[Row], entry func(Row) Entry) error {
	var text bytes.Buffer
	enc, before := jsonEncoder(&text, "    "), "\n    "
	defer fmt.Fprint(to, "\n  ]\n}\n")
	return streamLines(to, fmt.Sprintf("{\n  \"rows\": %d,\n  %q: [", count, key), rows, func(row Row) string {
		text.Reset()
		text.WriteString(before)
		before = ",\n    "
		_ = enc.Encode(entry(row)) // entries hold only text, bools and odds
		return strings.TrimSuffix(text.String(), "\n")
	})
}

// A statusLine shows the progress of long work, on a terminal only.
type statusLine struct {
	terminal *os.File // or nil
	next     time.Time
	width    int
}

func (c *command) newStatusLine() *statusLine {
	s := &statusLine{next: time.Now().Add(400 * time.Millisecond)}
	if f, ok := c.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		s.terminal = f
	}
	return s
}

// show replaces the line, unless that was done a moment ago. An empty text clears it.
func (s *statusLine) show(text string) {
	switch {
	case text == "" && s.width > 0:
		fmt.Fprintf(s.terminal, "\r%*s\r", s.width, "")
		s.width = 0
	case text != "" && s.terminal != nil && time.Now().After(s.next):
		s.next, s.width = time.Now().Add(100*time.Millisecond), max(s.width, len(text))
		fmt.Fprintf(s.terminal, "\r%-*s", s.width, text)
	}
}
