package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset/internal/format/source"
	"github.com/playtree/playtree/dataset/internal/frame"
	"github.com/playtree/playtree/internal/text/hint"
)

// readCells spells what paths hold, a column at a time, and then the notes; or the
// error and its hint. "_" is an empty cell.
func readCells(t *testing.T, opts Options, paths ...string) string {
	t.Helper()
	opts.Expected = append(opts.Expected, "action")
	log, err := Read(t.Context(), paths, opts)
	if err != nil {
		return err.Error() + " | " + hint.Of(err)
	}
	var parts []string
	for _, c := range log.Columns {
		cells := make([]string, log.Rows)
		for row := range cells {
			cells[row] = cmp.Or(c.Text(row), "_")
		}
		parts = append(parts, c.Name+"="+strings.Join(cells, "|"))
	}
	for _, note := range log.Notes {
		parts = append(parts, "NOTE "+note.Text)
	}
	return strings.Join(parts, " ")
}

// A textCase wants all that readCells gives, or with "..." just the start of it.
type textCase struct {
	name, text string
	opts       Options
	want       string
}

func runTexts(t *testing.T, cases []textCase) {
	t.Helper()
	for _, c := range cases {
		c.opts.Stdin = strings.NewReader(strings.ReplaceAll(c.text, " / ", "\n"))
		got := strings.ReplaceAll(readCells(t, c.opts, "-"), "standard input", "")
		if start, partial := strings.CutSuffix(c.want, "..."); got != c.want && (!partial || !strings.HasPrefix(got, start)) {
			t.Errorf("%s:\ngot  %.300s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	const advice = " | save the file as UTF-8, or name its encoding with --encoding..."
	long := "x,action / " + strings.Repeat("1,a / ", 100_000)
	runTexts(t, []textCase{
		{name: "Western", text: "caf\xe9,action / \x80,a / ", opts: Options{Encoding: "windows-1252"}, want: "café=€ action=a"},
		{name: "Japanese, whose second byte may be a pipe", text: "x|action / 1|\x83\x7c / ", opts: Options{Encoding: "shift_jis"}, want: "x=1 action=ポ"},
		{name: "a mark outranks the name", text: "\ufeffx,action / 1,é / ", opts: Options{Encoding: "windows-1251"}, want: "x=1 action=é"},
		{name: "UTF-16 by name", text: "x\x00\n\x00a\x00\n\x00", opts: Options{Encoding: "utf-16le", HeaderLine: 1}, want: "x=a"},
		{name: "UTF-16 unnamed", text: "x\x00\n\x00a\x00\n\x00", want: ": it is not text..."},
		{name: "Russian", text: "x,action / 1,a / 2,\xe1\xe5\xe3 / ", want: ":3: this is not UTF-8 text" + advice},
		{name: "far down, with bad rows skipped", text: long + "2,caf\xe9 / 3,a / ", opts: Options{SkipBadRows: true}, want: ":100002: this is not UTF-8 text" + advice},
		{name: "JSON", text: "[[\"x\"], / [\"\xe9a\"]]", want: ":2: this is not UTF-8 text" + advice},
		{name: "the wrong name", text: "x,action / 1,\x83 / ", opts: Options{Encoding: "shift_jis"}, want: ":2: this is not shift_jis text" + advice},
		{name: "an unknown name", text: "x", opts: Options{Encoding: "ansi"}, want: `unknown encoding "ansi"...`},
		{name: "cut off in a character", text: "x,action / 1,é / 2,\xc3", want: "x=1 action=é NOTE :3: the last row is cut off; it was left out"},
	})
}

func TestUnquotedText(t *testing.T) {
	runTexts(t, []textCase{
		{name: "stray quotes", text: `item,hp,action / "big sword,10,flee / axe,5,flee /  / pike 12",90,fight / `, want: ":2: a quote is opened here, and swallows the rows below it..."},
		{name: "stray quotes, skipped", text: `item,hp,action / "sword,10,flee / pike 12",90,fight / `, opts: Options{SkipBadRows: true}, want: `item=pike 12" hp=90 action=fight NOTE skipped 1...`},
		{name: "prose over two lines", text: `hp,said,action / 5,"well, I / ran, fast",flee / `, want: "hp=5 said=well, I\nran, fast action=flee"},
		{name: "vectors", text: "pos,aim,action / (8.4, 0.0, -5e-3),Vector2(1,2),a / (NaN, 1, 2),(X=1,Y=2),b / ", want: "pos=(8.4, 0.0, -5e-3)|(NaN, 1, 2) aim=Vector2(1,2)|(X=1,Y=2) action=a|b"},
		{name: "brackets that are no vector", text: "face,hp,action / (:,5,:) / ", want: "face=(: hp=5 action=:)"},
		{name: "a row of totals", text: "foe,hp,action / orc,5,a / Total,5, / ,, / ", want: "foe=orc hp=5 action=a"},
		{name: "a foe called Mean", text: "foe,hp,action / orc,5,a / Mean,,b / ", want: "foe=orc|Mean hp=5|_ action=a|b"},
		{name: "thousands or decimals", text: "gold;action / 263;a / 4.879;b / ", want: `:3: "4.879" stands among whole numbers, so its mark may be for thousands or for decimals | say which is the decimal mark with --decimal...`},
		{name: "thousands between tabs", text: "gold\taction / 263\ta / 4.879\tb / ", want: `:3: "4.879" stands among whole numbers...`},
		{name: "decimals, told", text: "gold;action / 263;a / 4.879;b / ", opts: Options{Decimal: '.'}, want: "gold=263|4.879 action=a|b"},
	})
}

func TestARFF(t *testing.T) {
	const top = "@relation r / @attribute hp numeric%a, b / @attribute mark {'?', flee} % {c} / @data / "
	dated := func(pattern, text string) string {
		return "@relation r / @attribute at date " + pattern + " / @data / " + text + " / "
	}
	// The seconds are those of date -u -d DATE +%s.
	runTexts(t, []textCase{
		{name: "comments", text: top + "10,flee%low / 5 flee % a, b / ", want: "hp=10|5 mark=flee|flee"},
		{name: "question marks", text: top + "1,'?' / ?,? / {1 ?} / ", want: "hp=1|_|0 mark=?|_|_"},
		{name: "weights", text: top + "1,flee / 2,flee,{50} / {0 3}, {0.5} % c / 4 flee {2} / 5,flee / ", want: "hp=1|2|3|4|5 mark=flee|flee|?|flee|flee (weight)=1|50|0.5|2|1"},
		{name: "a bad weight", text: top + "1,flee,{-1} / ", want: `:5: "{-1}" after the row is not a weight...`},
		{name: "month first", text: dated(`"MM/dd/yyyy"`, "01/02/2026 / 1/3/2026 / ?"), want: "at=1767312000|1767398400|_"},
		{name: "digits", text: dated("HHmmss", "105958 / 000001"), want: "at=39598|1"},
		{name: "zone and milliseconds", text: dated(`"yyyy-MM-dd'T'HH:mm:ss.SSSXXX"`, "2026-01-02T00:00:01.250-01:30"), want: "at=1767317401.25"},
		{name: "words", text: dated(`"EEE, d MMM yy h:mm a"`, `"Fri, 2 Jan 26 12:30 AM" / 'Fri, 2 January 26 1:00 pm'`), want: "at=1767313800|1767358800"},
		{name: "no such month", text: dated("MM/dd/yyyy", "13/02/2026"), want: `:4: "13/02/2026" in column "at" is not a date in its format...`},
		{name: "types that cannot be read", text: "@relation r / @attribute week date 'YYYY-ww' / @attribute bag relational / @attribute x real / @end bag / @attribute c {a} / @data / 2026-01,\"1\\n2\",a / ",
			want: `c=a NOTE column "week" is left out: dates in the format "YYYY-ww" cannot be read NOTE column "bag" is left out: it holds whole tables`},
	})
}

func TestABrokenJSONRowLeavesNothing(t *testing.T) {
	const good = `{"hp": 5, "foes": [{"x": 1}], "action": "a"} / `
	opts := Options{SkipBadRows: true}
	const want = "hp=5|5 action=a|a foes\x00[]=1|1 NOTE skipped 1 bad row..."
	runTexts(t, []textCase{
		{name: "new keys", text: good + `{"hp": 0.5, "mp": 2, "allies": [{"x": 1}], oops} / ` + good, opts: opts, want: want},
		{name: "within a list", text: good + `{"foes": [{"x": 2}, {"x": 3}, oops]} / ` + good, opts: opts, want: want},
	})
}

func TestAListPastItsLimitsIsRefusedAtOnce(t *testing.T) {
	wide := func(keys int) string {
		var b strings.Builder
		for i := range keys {
			fmt.Fprintf(&b, `"k%d": 1,`, i)
		}
		return "{" + b.String() + "},"
	}
	for want, things := range map[string]string{
		"more than 10000 things": wide(200) + strings.Repeat("{},", 200_000) + wide(200),
		"more than 1000 keys":    wide(5000) + strings.Repeat("{},", 9000) + wide(5000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := readCells(t, Options{Stdin: strings.NewReader(`{"action": "a", "foes": [` + things + "]}")}, "-")
		runtime.ReadMemStats(&after)
		// Stored in full, either takes over 150 MB.
		if used := after.TotalAlloc - before.TotalAlloc; !strings.Contains(got, want) || used > 50<<20 {
			t.Errorf("got %.100s after %d MB", got, used>>20)
		}
	}
}

func TestJSONTablesHoldPlainValues(t *testing.T) {
	runTexts(t, []textCase{
		{name: "an array in a row", text: `[["hp", "at", "action"], / [5, [1, 2], "a"]]`, want: `:2: broken JSON: expected a value at "[1, 2]...`},
		{name: "an empty array first", text: `[[[], 1], [2, 3]]`, want: `:1: broken JSON: expected an array at "1]...`},
		{name: "empty arrays as cells", text: `[["tags", "hp"], / [[], 1], / [[], 2]]`, want: `:2: broken JSON: expected an array at "1]...`},
		{name: "an empty array in a column", text: `{"hp": [[], 1, 2], "action": ["a", "b", "c"]}`, want: `:1: broken JSON: expected a value at "[]...`},
		{name: "an empty column", text: `{"hp": [5, 6], "mp": [], "action": ["a", "b"]}`, want: ":1: broken JSON: its columns are not all of one length..."},
		{name: "rows without names", text: `{"data": [[5, "a"], [6, "b"]]}`, want: `:1: broken JSON: it has "data", but no "columns"...`},
		{name: "an object in a row", text: `[["hp", "at"], / [5, {"x": 1}]]`, want: `:2: broken JSON: expected a value at "{...`},
		{name: "columns of two lengths", text: `{"hp": [5, 6], "action": ["a"]}`, want: ":1: broken JSON: its columns are not all of one length..."},
	})
}

func TestGodotDemos(t *testing.T) {
	runTexts(t, []textCase{
		{name: "two episodes", text: "[[[[1,2],[3,4],[9,9]],[[0],[1]]], / [[[5,6],[9,9]],[[1]]]]", want: "obs.0=1|3|5 obs.1=2|4|6 action=0|1|1 (array)=0|0|1"},
		{name: "two actions", text: "[[[[1]],[[0,1]]]]", want: "obs=1 action.0=0 action.1=1 (array)=0"},
		{name: "actions lost", text: "[[[[1],[2],[3]],[[0]]]]", want: ":1: broken JSON: episode 1 is not [observations, actions]..."},
	})
}

func TestFilesOfAnotherKind(t *testing.T) {
	runTexts(t, []textCase{
		{name: "a brain", text: "input hp: number / tree t: flee / ", want: ": it is a brain, not a log..."},
		{name: "NumPy", text: "\x93NUMPY\x01\x00", want: ": it is a NumPy array (.npy), which cannot be read as a log | save its rows as CSV..."},
	})
}

func TestPartitionedFolders(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run=7")
	for name, text := range map[string]string{
		"level=a%2Fb/build=1/part-0.csv":                    "hp,action\n1,x\n2,y\n",
		"level=c/build=2/000000_0":                          "hp,build,action\n3,9,x\n",
		"level=__HIVE_DEFAULT_PARTITION__/build=2/part.csv": "hp,action\n4,y\n",
		"_SUCCESS":              "",
		"_temporary/part-1.csv": "hp,action\n5,x\n",
	} {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	const want = "level=_|a/b|a/b|c build=2|1|1|9 hp=4|1|2|3 action=y|x|y|x"
	for _, path := range []string{dir, filepath.Join(dir, "level*", "*", "*")} {
		if got := readCells(t, Options{}, path); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", path, got, want)
		}
	}
	if got := readCells(t, Options{Expected: []string{"level"}}, filepath.Join(dir, "level=c")); got != "level=c hp=3 build=9 action=x" {
		t.Errorf("one partition, for a brain that tests its key: %s", got)
	}
}

func TestANewKeyOnEachRow(t *testing.T) {
	rows := func(n, keys int) io.Reader {
		var b bytes.Buffer
		for i := range n {
			fmt.Fprintf(&b, "{\"k%d\": %d, \"action\": \"a\"}\n", i%keys, i)
		}
		return &b
	}
	many := rows(100_000, 100_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read(t.Context(), []string{"-"}, Options{Stdin: many})
	runtime.ReadMemStats(&after)
	// Stored in full, the columns up to the limit take 800 MB.
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, frame.ErrTooManyColumns) || used > 100<<20 {
		t.Errorf("got %v after %d MB", err, used>>20)
	}

	defer func(size int) { source.BlockSize = size }(source.BlockSize)
	source.BlockSize = 9000
	const n, keys = 3000, 700
	log, err := Read(t.Context(), []string{"-"}, Options{Stdin: rows(n, keys)})
	if err != nil || len(log.Columns) != keys+1 {
		t.Fatal(err)
	}
	for _, c := range log.Columns[2:] {
		for row := range n {
			if got, set := c.Numbers.At(row), c.Name == "k"+strconv.Itoa(row%keys); set && got != float64(row) || !set && !math.IsNaN(got) {
				t.Fatalf("%s has %v in row %d", c.Name, got, row)
			}
		}
	}
}
