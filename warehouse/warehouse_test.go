package warehouse_test

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/playtree/playtree/compare"
	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3"
	"github.com/playtree/playtree/internal/sqlprint"
	"github.com/playtree/playtree/internal/testkit/braintest"
	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/internal/text/hint"
	"github.com/playtree/playtree/warehouse"
)

const planted = `input hp: integer
input "it's \"far\"": optional number
input foe: orc | "o'gre" | imp
input cursed: bool
tree t:
  if cursed and foe == imp: pray
  elif hp < 30: flee
  elif "it's \"far\"" < 4: stab
  else:
    random:
      75: shoot
      25: taunt
`

// play returns a query for simulated play of the planted brain, in episodes of 50
// frames. Its first branch is taken on about one row in 1,200.
func (e engine) play(rows int) string {
	return fmt.Sprintf(`SELECT episode, frame, hp, "it's ""far""", foe, cursed,
			CASE WHEN cursed AND foe = 'imp' THEN 'pray' WHEN hp < 30 THEN 'flee' WHEN "it's ""far""" < 4 THEN 'stab'
			WHEN dice = 0 THEN 'taunt' ELSE 'shoot' END AS action
		FROM (SELECT i / 50 AS episode, i %% 50 AS frame, %s AS hp, CAST(NULLIF(%s, 0) / 1e1 AS REAL) AS "it's ""far""",
			CASE %s WHEN 0 THEN 'orc' WHEN 1 THEN 'o''gre' ELSE 'imp' END AS foe, %s = 0 AS cursed, %s AS dice FROM %s) t`,
		roll(1, 100), roll(2, 100), roll(3, 3), roll(4, 400), roll(5, 4), e.numbers(rows))
}

func (e engine) train(path string, opts dataset.Options) (*dataset.Table, *id3.Result) {
	e.Helper()
	log := e.read(path, opts)
	result, err := warehouse.Train(e.Context(), log, id3.Options{})
	if err != nil {
		e.Fatal(err)
	}
	return log, result
}

func TestALogThatFitsGivesTheBrainOfItsFile(t *testing.T) {
	eachEngine(t, func(e engine) {
		// The table's own order is not that of play.
		table := e.create("TABLE", `fits "; --`, e.play(3000)+" ORDER BY hp")
		file := e.save(e.play(3000) + " ORDER BY episode, frame")
		for _, where := range []dataset.Filter{nil, design.Filter(`hp > 10 and not cursed and foe != "o'gre"`)} {
			fromFile, want := e.train(file, dataset.Options{Where: where})
			log, got := e.train(table, dataset.Options{Where: where})
			if a, b := design.Print(got.Brain), design.Print(want.Brain); !bytes.Equal(a, b) || got.Accuracy != want.Accuracy || got.Leaves < 3 {
				e.Errorf("where %q: got %v\n%s\nwant %v\n%s", where, got.Accuracy, a, want.Accuracy, b)
			}
			if !reflect.DeepEqual(log.Lives(), fromFile.Lives()) || log.Remote != nil ||
				!reflect.DeepEqual(log.Ignored, fromFile.Ignored) {
				e.Errorf("where %q: %d lives, not the file's %d", where, len(log.Lives()), len(fromFile.Lives()))
			}
		}
	})
}

func TestARecordersLogGivesTheBrainOfItsFile(t *testing.T) {
	lines := strings.Split(string(must(os.ReadFile("../data/bandit_playtest.csv"))), "\n")[:1500]
	eachEngine(t, func(e engine) {
		// The rows go as one text, since Trino takes long to plan many VALUES.
		columns, split := []string{"n - 1 AS id"}, "string_to_array"
		for i, name := range strings.Split(lines[0], ",") {
			columns = append(columns, fmt.Sprintf("split_part(line, ',', %d) AS %s", i+1, name))
		}
		if e.isTrino {
			split = "split"
		}
		query := fmt.Sprintf("SELECT %s FROM UNNEST(%s(%s, ';')) WITH ORDINALITY t(line, n)",
			strings.Join(columns, ", "), split, sqlprint.Text(strings.Join(lines[1:], ";")))
		_, want := e.train(e.save(query+" ORDER BY id"), dataset.Options{})
		table := e.create("TABLE", "recorded", query+" ORDER BY action")
		if _, got := e.train(table, dataset.Options{}); !bytes.Equal(design.Print(got.Brain), design.Print(want.Brain)) {
			e.Errorf("got\n%s\nwant\n%s", design.Print(got.Brain), design.Print(want.Brain))
		}
		_, got := e.train(table, dataset.Options{Sample: 1000})
		if last := got.Notes[len(got.Notes)-1].Text; !strings.HasPrefix(last, "only the sample is used") {
			e.Errorf("for a brain with states, the last note is %q", last)
		}
	})
}

func TestTheWholeTableMendsWhatTheSampleMissed(t *testing.T) {
	const rows = 24_000
	want := braintest.Parse(t, planted)
	eachEngine(t, func(e engine) {
		table := e.create("TABLE", "large", e.play(rows))
		keyless := e.create("VIEW", "keyless", `SELECT hp, "it's ""far""", foe, cursed, action FROM `+e.schema+"large")
		timed := e.create("VIEW", "timed", `SELECT episode * 50 + frame AS tick, hp, "it's ""far""", foe, cursed, action FROM `+e.schema+"large")
		file := e.save("SELECT * FROM " + e.schema + "large ORDER BY episode, frame")
		for _, path := range []string{table, keyless, timed} {
			opts := dataset.Options{Sample: 600}
			log, result := e.train(path, opts)
			text, again := string(design.Print(result.Brain)), e.read(path, opts)
			if scans, _ := log.Remote.Cost(); scans > warehouse.MaxScans || must(log.Total(e.Context())) != rows || log.Len() > opts.Sample {
				e.Errorf("%s: %d scans, and a sample of %d", dataset.Name(path), scans, log.Len())
			}
			if !reflect.DeepEqual(again.Inputs, log.Inputs) {
				e.Errorf("%s: a second sample differs", dataset.Name(path))
			}
			like := dataset.Options{Like: new(result.Brain.Definition())}
			exact := must(compare.Evaluate(e.Context(), result.Brain, e.read(file, like)))
			best := must(compare.Evaluate(e.Context(), want, e.read(file, dataset.Options{Like: new(want.Definition())})))
			prayers := best.Actions[len(best.Actions)-1]
			if exact.Accuracy != best.Accuracy || exact.Possible != 1 || result.TrainingAccuracy != exact.Accuracy || result.Leaves > 4 ||
				!strings.Contains(text, fmt.Sprintf("# %.0f rows, 100%% pure", prayers.Rows)) {
				e.Errorf("%s: %v of the rows, where the planted brain gets %v:\n%s", dataset.Name(path), exact.Accuracy, best.Accuracy, text)
			}
			like.Sample = opts.Sample
			counted, _, err := warehouse.Evaluate(e.Context(), result.Brain, e.read(path, like))
			if err != nil || counted.Rows != rows || !reflect.DeepEqual(counted.Confusion, exact.Confusion) || !reflect.DeepEqual(counted.Traffic, exact.Traffic) {
				e.Errorf("%s: %v\ncounted %+v\nread    %+v", dataset.Name(path), err, counted, exact)
			}
		}
		for _, episode := range e.read(table, dataset.Options{Sample: 620}).Sequences() {
			if len(episode) != 50 {
				e.Errorf("an episode was cut to %d rows", len(episode))
			}
		}
	})
}

func TestAnActionThatTheSampleLacksHasItsShare(t *testing.T) {
	eachEngine(t, func(e engine) {
		query := fmt.Sprintf(`SELECT episode, frame, 0.05 AS dt, hp, CASE WHEN hp < 1 THEN 'pray' WHEN hp < 500 THEN 'flee' ELSE 'stab' END AS action
			FROM (SELECT i / 50 AS episode, i %% 50 AS frame, %s AS hp FROM %s) t`, roll(1, 1500), e.numbers(30_000))
		log, result := e.train(e.create("TABLE", "prayers", query), dataset.Options{Sample: 300})
		if len(log.Action.Values) != 2 || len(result.Recall) != 3 || len(result.Shares) != 3 || result.Shares[2].Action != "pray" {
			e.Errorf("the sample has %q; recall %v, shares %v", log.Action.Values, result.Recall, result.Shares)
		}
	})
}

func TestCountsReadCellsAsAFileDoes(t *testing.T) {
	brain := braintest.Parse(t, `input foe: optional orc | elf
input seen: optional bool
input hp: optional number
tree t:
  if foe is missing: wait
  elif foe == orc and not seen: hide
  elif hp >= 5: stab
  else: pass
`)
	eachEngine(t, func(e engine) {
		query := fmt.Sprintf(`SELECT i AS id, CASE %s WHEN 0 THEN 'orc' WHEN 1 THEN 'Orc ' WHEN 2 THEN 'elf' WHEN 3 THEN '' WHEN 4 THEN '?' WHEN 5 THEN 'imp' END AS "Foe",
			NULLIF(%s, 2) AS seen, CASE %s WHEN 0 THEN CAST('NaN' AS DOUBLE PRECISION) WHEN 1 THEN 999 WHEN 2 THEN 7 ELSE 1 END AS hp, 1 + %s AS n,
			CASE %s WHEN 0 THEN 'stab' WHEN 1 THEN 'Stab' WHEN 2 THEN 'hide' WHEN 3 THEN 'wait' END AS action FROM %s`,
			roll(1, 7), roll(2, 3), roll(3, 4), roll(4, 3), roll(5, 5), e.numbers(4000))
		opts := dataset.Options{Like: new(brain.Definition()), Missing: []string{"999"}, Weight: "n"}
		want := must(compare.Evaluate(e.Context(), brain, e.read(e.save(query+" ORDER BY id"), opts)))
		opts.Sample = 1200
		got, _, err := warehouse.Evaluate(e.Context(), brain, e.read(e.create("TABLE", "spelled", query), opts))
		if err != nil || !reflect.DeepEqual(got.Actions, want.Actions) || !reflect.DeepEqual(got.Confusion, want.Confusion) {
			e.Errorf("%v\ngot  %+v\nwant %+v", err, got, want)
		}
	})
}

func TestTypes(t *testing.T) {
	eachEngine(t, func(e engine) {
		log := e.read(e.create("VIEW", "types", `SELECT TIMESTAMP '2026-01-02 00:00:00.250' + i * INTERVAL '2' SECOND AS "at", CAST(i AS SMALLINT) AS small,
			CAST(i * 0.1 AS DECIMAL(9, 2)) AS fixed, CAST(i * 0.1 AS REAL) AS single, i * INTERVAL '1' MINUTE AS span,
			CAST(CASE i WHEN 0 THEN 'a' ELSE 'b' END AS CHAR(3)) AS padded, CAST('x' AS VARCHAR) AS action FROM `+e.numbers(2)),
			dataset.Options{Use: []string{"small..padded"}})
		var got []string
		for _, c := range log.Inputs {
			got = append(got, c.Name+"="+c.Text(1))
		}
		if at, _ := log.Time(1); strings.Join(got, " ") != "small=true fixed=0.1 single=0.1 span=60 padded=b" || at != 1767312002.25 {
			e.Errorf("got %s at %f", got, at)
		}
	})
}

func TestRowsWithoutAnOrderAreIndependent(t *testing.T) {
	eachEngine(t, func(e engine) {
		// Four distinct rows, stored in long runs.
		table := e.create("TABLE", "few", "SELECT i < 15000 AS seen, CASE WHEN i % 15000 < 3000 THEN 'a' ELSE 'b' END AS action FROM "+e.numbers(20_000))
		log := e.read(table, dataset.Options{Sample: 1000})
		repeats, seen := 0, 0
		for row := 1; row < log.Len(); row++ {
			repeats, seen = repeats+cell.Bit(log.Inputs[0].Code(row) == log.Inputs[0].Code(row-1)), seen+log.Inputs[0].Code(row)
		}
		// Shuffled, 5 rows in 8 repeat the one before.
		if log.Len() != 1000 || seen < 745 || seen > 750 || repeats < 570 || repeats > 680 {
			e.Errorf("of %d rows, %d are seen and %d repeat", log.Len(), seen, repeats)
		}
		if _, err := dataset.Read(e.Context(), []string{table}, dataset.Options{Previous: true}); err == nil || !strings.Contains(hint.Of(err), "--time") {
			e.Errorf("with the previous action: %v", err)
		}
	})
}

func TestARunFromASampleIsNoFreshAgent(t *testing.T) {
	eachEngine(t, func(e engine) {
		query := fmt.Sprintf("SELECT i AS tick, %s AS hp, 'a' AS action FROM %s", roll(1, 100), e.numbers(20_000))
		log := e.read(e.create("TABLE", "endless", query), dataset.Options{Sample: 4000, Use: []string{"tick"}})
		for _, life := range log.Lives() {
			first, last := log.Inputs[0].At(int(life.Rows[0])), log.Inputs[0].At(int(life.Rows[len(life.Rows)-1]))
			if life.PickedUp != (first > 0) || int(last-first) != len(life.Rows)-1 {
				e.Errorf("%d rows from tick %v to %v: picked up is %v", len(life.Rows), first, last, life.PickedUp)
			}
		}
	})
}
