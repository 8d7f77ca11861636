package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A page prints lines after a margin, with users' control characters spelled out.
type page struct {
	out    io.Writer
	margin string
}

func (p *page) linef(format string, args ...any) {
	var line strings.Builder
	for _, r := range p.margin + fmt.Sprintf(format, args...) {
		if unicode.IsControl(r) {
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			line.WriteRune(r)
		}
	}
	fmt.Fprintln(p.out, strings.TrimRight(line.String(), " "))
}

// table prints rows in columns. align has "<" or ">" for each.
func (p *page) table(indent, align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if align[i] == '<' {
				cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
			} else {
				cells[i] = fmt.Sprintf("%*s", widths[i], cell)
			}
		}
		p.linef("%s%s", indent, strings.Join(cells, "  "))
	}
}
