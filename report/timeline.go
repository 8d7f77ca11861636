package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/text/wording"
	"github.com/playtree/playtree/report/internal/chart"
)

const (
	// pageBytes is what the timeline keeps a page within. It takes from leastBytes to mostBytes itself.
	pageBytes, leastBytes, mostBytes = 1_900_000, 100_000, 1_000_000
	// fewestStrips is how many strips are kept before those are cut short instead.
	fewestStrips = 4
)

// A timeline is some lives as the page draws them. See TimelineData in assets/timeline.js.
type timeline struct {
	Caption string `json:"-"`

	Side    int            `json:"side"`
	Actions []legendAction `json:"actions"`
	Texts   []string       `json:"texts"`
	Strips  []strip        `json:"strips"`

	// positions has the position of each of Texts.
	positions map[string]int
}

type legendAction struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

type strip struct {
	Label string  `json:"label"`
	Span  string  `json:"span"`
	End   float64 `json:"end"`
	Beats []beat  `json:"beats"`
}

type beat struct {
	Time    float64 `json:"time"`
	Action  int     `json:"action"`
	Strays  bool    `json:"strays,omitempty"`
	Node    int     `json:"node"`
	Example string  `json:"example"`
	Why     []int   `json:"why"`
}

// followLives makes the timeline, and gives each finding's example what the agent remembered there.
func (r *Report) followLives(ctx context.Context) (err error) {
	log, s := r.subject.Log, r.design
	// A table that is sorted by its action comes in runs as play does, and training tells the two apart.
	isOnlySorted := r.subject.Training != nil && r.subject.Training.AccuracyOnChanges == nil
	if log == nil || log.Action == nil || isOnlySorted && log.Dt == nil {
		return nil
	}
	rows := lists.Map(r.findings, func(f finding) int { return f.row })
	if r.timeline, err = compare.Lives(ctx, s.brain, log, rows); r.timeline == nil {
		return err
	}
	for i, f := range r.findings {
		strip, at := findRow(r.timeline.Strips, f.row)
		if strip < 0 {
			continue
		}
		beats := r.timeline.Strips[strip].Beats[at:]
		s.recall(f.example, beats[0].Past)
		// The first frame of a stray passes for a slow log, so the next shows it better.
		if f.strays && beats[0].Agrees && len(beats) > 1 && !beats[1].Agrees {
			r.findings[i].row = beats[1].Row
		}
	}
	return err
}

// findRow returns the positions of the strip and the beat that have a row, or -1.
func findRow(strips []compare.Strip, row int) (strip, beat int) {
	for i, s := range strips {
		if at := slices.IndexFunc(s.Beats, func(b compare.Beat) bool { return b.Row == row }); at >= 0 {
			return i, at
		}
	}
	return -1, -1
}

// newTimeline returns as much of the timeline as fits beside so many other bytes, or nil. It gives each
// finding its moment there.
func (r *Report) newTimeline(findings []finding, otherBytes int) *timeline {
	room := min(max(pageBytes-otherBytes, leastBytes), mostBytes)
	for wanted := r.timeline.Strips; len(wanted) > 0; wanted = r.lessOf(wanted) {
		strips := slices.SortedFunc(slices.Values(wanted), func(a, b compare.Strip) int {
			return cmp.Or(cmp.Compare(a.Life, b.Life), cmp.Compare(a.Part, b.Part))
		})
		t := r.draw(strips)
		if text, err := json.Marshal(t); err != nil || len(text) > room {
			continue
		}
		for i, f := range findings {
			if strip, beat := findRow(strips, f.row); strip >= 0 {
				findings[i].Moment = fmt.Sprint(strip, beat)
			}
		}
		return t
	}
	return nil
}

// lessOf returns fewer strips or, if those that are left are few or show findings, shorter ones.
func (r *Report) lessOf(strips []compare.Strip) (less []compare.Strip) {
	last := len(strips) - 1
	isLong := func(s compare.Strip) bool { return len(s.Beats) > 1 }
	if last >= fewestStrips && r.firstFinding(strips[last]) < 0 || !slices.ContainsFunc(strips, isLong) {
		return strips[:last]
	}
	for _, s := range strips {
		half := (len(s.Beats) + 1) / 2
		from := min(max(r.firstFinding(s)-half/2, 0), len(s.Beats)-half)
		if from+half < len(s.Beats) {
			s.End = s.Beats[from+half].Time
		}
		s.Beats = s.Beats[from : from+half]
		less = append(less, s)
	}
	return less
}

// firstFinding returns the position of the beat that shows the first of a strip's findings, or -1.
func (r *Report) firstFinding(s compare.Strip) int {
	for _, f := range r.findings {
		if _, beat := findRow([]compare.Strip{s}, f.row); beat >= 0 {
			return beat
		}
	}
	return -1
}

func (r *Report) draw(strips []compare.Strip) *timeline {
	t := &timeline{Side: r.design.index, positions: map[string]int{}}
	actions := byTime(strips)
	for i, name := range actions {
		t.Actions = append(t.Actions, legendAction{wording.Visible(name), chart.Background(i)})
		if name == compare.NoAction {
			t.Actions[i] = legendAction{"nothing", "var(--faint)"}
		}
	}
	for _, s := range strips {
		first := s.Beats[0]
		made := strip{Label: r.lifeName(s), Span: first.When(first.Time) + " to " + first.When(s.End), End: s.End}
		for _, b := range s.Beats {
			at := r.situation(b.State, b.Inputs)
			r.design.recall(at, b.Past)
			told := *b.Explanation
			told.Place = r.withoutFolders(told.Place)
			made.Beats = append(made.Beats, beat{
				Time: b.Time, Action: slices.Index(actions, b.Action), Strays: !b.Agrees, Node: b.Node,
				Example: r.typed(at), Why: t.why(&told),
			})
		}
		t.Strips = append(t.Strips, made)
	}
	t.Caption = r.timelineCaption(strips)
	return t
}

// timelineCaption says how much of the log some strips show.
func (r *Report) timelineCaption(strips []compare.Strip) string {
	parts, total := map[int]int{}, 0
	for _, s := range strips {
		parts[s.Life] = s.Parts
	}
	for _, n := range parts {
		total += n
	}
	what := fmt.Sprintf("%d of the log's %s lives", len(parts), wording.Count(float64(r.timeline.Lives)))
	if len(parts) == r.timeline.Lives {
		what = "the log"
	}
	if total > len(strips) {
		what = "parts of " + what
	}
	return "What was played in " + what + "."
}

// byTime returns the actions in some strips, those that take the most time first.
func byTime(strips []compare.Strip) []string {
	times := map[string]float64{}
	for _, s := range strips {
		end := s.End
		for _, b := range slices.Backward(s.Beats) {
			times[b.Action], end = times[b.Action]+end-b.Time, b.Time
		}
	}
	return chart.Ranked(times)
}

// lifeName names a strip as the findings do.
func (r *Report) lifeName(s compare.Strip) string {
	var parts []string
	if log, episode := r.subject.Log, s.Beats[0].Episode; log.EpisodeNames != nil {
		parts = append(parts, "episode "+wording.Visible(log.EpisodeNames[episode-1]))
	} else if log.Episodes != nil {
		parts = append(parts, fmt.Sprint("episode ", episode))
	}
	if agent := s.Beats[0].Agent; agent != "" {
		parts = append(parts, "agent "+wording.Visible(agent))
	}
	if s.Parts > 1 {
		parts = append(parts, fmt.Sprintf("part %d of %d", s.Part+1, s.Parts))
	}
	return cmp.Or(strings.Join(parts, ", "), "the play")
}

// why returns the positions of an explanation's sentences and rows among the texts, which it adds to.
func (t *timeline) why(e *compare.Explanation) (lines []int) {
	for _, p := range e.Paragraphs() {
		texts := lists.Map(p.Sentences, wording.Visible)
		for _, cells := range p.Rows {
			texts = append(texts, strings.Join(lists.Map(cells, wording.Visible), "\t"))
		}
		for _, text := range texts {
			if _, known := t.positions[text]; !known {
				t.positions[text], t.Texts = len(t.Texts), append(t.Texts, text)
			}
			lines = append(lines, t.positions[text])
		}
	}
	return lines
}
