package cell

import (
	"math"
	"strings"
	"time"
)

// Go reads a fraction after the seconds without being told.
var (
	isoLayouts = []string{
		time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04:05Z07:00",
		"2006-01-02T15:04:05Z0700", "2006-01-02 15:04:05Z07", "2006-01-02 15:04:05 MST",
	}
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "Jan 2, 2006", "2/1/2006",
		"1/2/2006", "2/1/06", "1/2/06", "2-1-2006",
	}
	clockLayouts = []string{"15:04:05", "15:04", "3:04:05 PM", "3:04 PM", "15.04.05"}
)

// Seconds returns t in seconds since 1970.
func Seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// FormatTime spells seconds since 1970 for [ISOTime], to the millisecond.
func FormatTime(seconds float64) string {
	return time.UnixMilli(int64(math.Round(seconds * 1000))).UTC().Format("2006-01-02 15:04:05.999")
}

// ISOTime reads a date with a time, as programs write them.
func ISOTime(text string) (seconds float64, ok bool) {
	if len(text) < len(time.DateTime) || text[4] != '-' || text[13] != ':' {
		return 0, false
	}
	// time.Parse is several times faster for RFC 3339 than for other layouts.
	zone := "Z"
	if strings.ContainsAny(text[len(time.DateTime):], "Z+-") {
		zone = ""
	}
	seconds, ok = Time(time.RFC3339, text[:10]+"T"+text[11:]+zone)
	for i := 0; i < len(isoLayouts) && !ok; i++ {
		seconds, ok = Time(isoLayouts[i], text)
	}
	return seconds, ok
}

// Times reads texts as dates, times of day or both, in the first layout that
// fits them all. It returns nil where none does.
func Times(texts []string) []float64 {
	if len(texts) == 0 || !strings.ContainsAny(texts[0], "0123456789") {
		return nil
	}
	layouts := append([]string{}, isoLayouts...)
	for _, date := range dateLayouts {
		layouts = append(layouts, date)
		for _, clock := range clockLayouts {
			layouts = append(layouts, date+" "+clock, date+"T"+clock, date+"-"+clock)
		}
	}
	for _, layout := range append(layouts, "15:04:05", "3:04:05 PM", "04:05") {
		if seconds := timesIn(layout, texts); seconds != nil {
			return seconds
		}
	}
	return nil
}

func timesIn(layout string, texts []string) (all []float64) {
	for _, text := range texts {
		seconds, ok := Time(layout, text)
		if !ok {
			return nil
		}
		all = append(all, seconds)
	}
	return all
}

// Time reads text in one of Go's layouts. A time without a year is in 1970.
func Time(layout, text string) (seconds float64, ok bool) {
	t, err := time.Parse(layout, text)
	if t.Year() == 0 {
		t = t.AddDate(1970, 0, 0)
	}
	return Seconds(t), err == nil
}
