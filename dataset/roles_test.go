package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/text/hint"
)

const recorded = "episode,agent,state,dt,result,started,hp,action / " +
	"7,a,idle,0.5,success,true,5,wander / 7,b,combat,0.5,success,true,6,slash / 7,a,idle,0.25,running,false,7,wander / " +
	"7,b,combat,0.25,failure,false,8, / 7,a,combat,1,success,true,9,slash / 8,a,idle,1,success,true,9,wander"

const recordedRoles = " STATE=idle,combat,idle,combat,combat,idle EPISODES=[0 0 0 0 0 1] AGENTS=[0 1 0 1 0 0] DT=[0.5 0.5 0.25 0.25 1 1]" +
	" RESULTS=[1 1 0 2 1 1] STARTED=[true true false false true true]"

func TestRoles(t *testing.T) {
	runCases(t, []readCase{
		{name: "a recorder's log", text: recorded, want: "hp:integer=5,6,7,8,9,9 ACTION=wander,slash,wander,_,slash,wander" + recordedRoles},
		{name: "previous action", text: recorded, opts: Options{Previous: true},
			want: "hp:integer=5,6,7,8,9,9 previous_action:enum=_,_,_,slash,wander,_ ACTION=wander,slash,wander,_,slash,wander" + recordedRoles},
		{name: "previous action without results", text: "x,action / 1,a / 2,b / 3,b", opts: Options{Previous: true}, want: "x:integer=1,2,3 previous_action:enum=_,a,b ACTION=a,b,b"},
		{name: "names whose values do not fit", text: "state,result,dt,started,action / 17,hit,-1,2,a / 4,miss,3,5,b",
			want: "state:integer=17,4 result:enum=hit,miss dt:integer=-1,3 started:integer=2,5 ACTION=a,b"},
		{name: "a state that is the only input", text: "state,action / calm,a / calm,a / mad,b / mad,b", want: "state:enum=calm,calm,mad,mad ACTION=a,a,b,b"},
		{name: "a state that does not last", text: "state,x,action / up,1,a / down,2,b / up,3,a / down,4,b", want: "state:enum=up,down,up,down x:integer=1,2,3,4 ACTION=a,b,a,b"},
		{name: "rows sorted by state", text: "state,x,action / calm,1,a / calm,2,a / calm,3,a / mad,1,b / mad,5,b", want: "state:enum=calm,calm,calm,mad,mad x:integer=1,2,3,1,5 ACTION=a,a,a,b,b"},
		{name: "a last column of times", text: "x,move,dt / 1,a,0.1 / 2,b,0.1", want: "x:integer=1,2 ACTION=a,b DT=[0.1 0.1]"},
		{name: "rules read as a log", text: "hp,action / <4,a / >=4,b", err: "if the rows are rules, use --table"},
		{name: "ranges as words", text: "hp,action / <4,a / >=4,b / <4,a", want: "hp:enum=<4,>=4,<4 ACTION=a,b,a"},
		{name: "the match has started", text: "started,x,action / 0,1,wait / 0,2,wait / 1,3,go", want: "started:bool=false,false,true x:integer=1,2,3 ACTION=wait,wait,go"},
		{name: "sessions and timestamps", text: "session_id,time_ms,x,action / s1,100,1,a / s1,350,2,b / s2,10,3,a / s2,20,4,b",
			want: "x:integer=1,2,3,4 ACTION=a,b,a,b EPISODES=[0 0 1 1] DT=[0 0.25 0 0.01]"},
		{name: "a match that is a bool", text: "match,x,action / 1,1,a / 0,2,b / 1,3,a / 0,4,b / 1,5,a / 0,6,b", want: "match:bool=true,false,true,false,true,false x:integer=1,2,3,4,5,6 ACTION=a,b,a,b,a,b"},
		{name: "dates as people write them", text: "when,x,action / 31.01.2024 10:00:00,1,a / 31.01.2024 10:01:00,2,b", want: "x:integer=1,2 ACTION=a,b DT=[0 60]"},
		{name: "times that are inputs", text: "time_since_hit,timeLeft,action / 1,9,a / 2,8,a / 3,7,b", want: "time_since_hit:integer=1,2,3 timeLeft:integer=9,8,7 ACTION=a,a,b"},
		{name: "an index that restarts", text: ",x,action / 0,5,a / 1,6,b / 2,7,a / 0,8,b / 1,9,a", want: "x:integer=5,6,7,8,9 ACTION=a,b,a,b,a EPISODES=[0 0 0 1 1]"},
		{name: "interleaved agents", text: "agent,x,action / g1,1,a / g2,2,b / g1,3,a / g2,4,b", want: "x:integer=1,2,3,4 ACTION=a,b,a,b AGENTS=[0 1 0 1]"},
		{name: "an agent that is a kind", text: "agent,x,action / orc,1,a / elf,2,b / orc,3,a / elf,4,b", want: "agent:enum=orc,elf,orc,elf x:integer=1,2,3,4 ACTION=a,b,a,b"},
		{name: "an id that is an input", text: "move_id,x,action / 4,1,a / 9,2,b / 4,3,a / 9,4,b", want: "move_id:integer=4,9,4,9 x:integer=1,2,3,4 ACTION=a,b,a,b"},
		{name: "an id", text: "id,x,action / a,1,a / b,2,b / c,3,a", want: "x:integer=1,2,3 ACTION=a,b,a", note: "left out as an id"},
		{name: "an id, brought back", text: "id,action / a,a / b,b / c,a", opts: Options{Use: []string{"id"}}, want: "id:enum=a,b,c ACTION=a,b,a"},
		{name: "free text and a constant", text: "note,k,x,action / saw the orc,z,1,a / ran off again,z,2,b", want: "x:integer=1,2 ACTION=a,b", note: "left out as constant: k"},
		{name: "a rare remark", text: "x,remarks,action / 1,checked,a / 2,,b / 3,,a", want: "x:integer=1,2,3 ACTION=a,b,a"},
		{name: "a spreadsheet's days", text: "time,x,action / 45352.4166666667,1,a / 45352.4166782407,2,b", want: "x:integer=1,2 ACTION=a,b DT=[0 1]"},
		{name: "missing is the signal", text: "dist,action / 5,attack / 5,attack / ,patrol", want: "dist:integer=5,5,_ ACTION=attack,attack,patrol"},
		{name: "each value once", text: "weapon,action / axe,melee / bow,shoot / club,melee / dart,shoot", want: "weapon:enum=axe,bow,club,dart ACTION=melee,shoot,melee,shoot", note: "--table"},

		{name: "the only column of words", text: "x,event,score / 2,dig,4 / 3,eat,5", want: "x:integer=2,3 score:integer=4,5 ACTION=dig,eat",
			note: `the action is column "event", as the likeliest`},
		{name: "a last column of amounts", text: "x,skill,harm / 2.5,jab,5 / 3.5,lunge,12 / 4.5,jab,0",
			err: "--action harm (0, 12, 5), or --action skill"},
		{name: "a rival's action", text: "x,p1_move,p2_move / 2,a,a / 3,b,b", opts: Options{Action: []string{"p1_move"}},
			want: "x:integer=2,3 ACTION=a,b", note: "left out as another player's action, chosen on the same frame: p2_move"},
		{name: "what a foe is seen to do", text: "enemy_move,move / a,c / b,d", want: "enemy_move:enum=a,b ACTION=c,d"},
		{name: "a long vector", text: `obs,action / "[2, 3, 4, 5, 6]",a / "[3. 4. 5. / 6. 7.]",b`,
			want: "obs.0:integer=2,3 obs.1:integer=3,4 obs.2:integer=4,5 obs.3:integer=5,6 obs.4:integer=6,7 ACTION=a,b"},
		{name: "line breaks in quotes, and no header", text: `"[2 3 / 4 5 6]","[1 2 / 3]",a / "[3 4 / 5 6 7]","[4 5 / 6]",b`,
			opts: Options{Ignore: []string{"column1"}},
			want: "column2.x:integer=1,4 column2.y:integer=2,5 column2.z:integer=3,6 ACTION=a,b"},
		{name: "a column for each frame", text: strings.Repeat("2.5,", 200) + "3 / " + strings.Repeat("1,", 200) + "0",
			err: "this may have a column for each"},
		{name: "an action named action", text: "foe,action / orc,action / elf,jump", want: "foe:enum=orc,elf ACTION=action,jump"},
		{name: "a value named action", text: "genre,length,watch / action,long,go / drama,short,stay", want: "genre:enum=action,drama length:enum=long,short ACTION=go,stay"},
		{name: "action by name", text: "Label,x / a,1 / b,2", want: "x:integer=1,2 ACTION=a,b"},
		{name: "numbers as actions", text: "x,action / 1,010 / 2,1.10 / 3,None", want: "x:integer=1,2,3 ACTION=010,1.1,None"},
		{name: "buttons", text: "up,down,fire,x / 0,1,1,5 / 0,0,0,6 / 1,0,0,7", opts: Options{Action: []string{"up..down", "3"}}, want: "x:integer=5,6,7 ACTION=down+fire,none,up"},
		{name: "one-hot columns", text: "x,action_left,action_right / 5,1,0 / 6,0,1", want: "x:integer=5,6 ACTION=left,right"},
		{name: "rows without an action", text: "x,action / 1,a / 2,? / 3,b / Total,", want: "x:integer=1,3 ACTION=a,b", note: "skipped 1 row without an action, the first at standard input:3"},
		{name: "no actions at all", text: "x,action / 1, / 2,", err: "no row has an action"},
		{name: "a column with two roles", text: "x,action / 1,a", opts: Options{Action: []string{"x"}, Weight: "x"}, err: "both --action and --weight"},
		{name: "weights", text: "x,move,n / 1,a,3 / 2,b,0 / 3,c,0.5", opts: Options{Weight: "n"}, want: "x:integer=1,3 ACTION=a,c WEIGHTS=[3 0.5]"},
		{name: "a negative weight", text: "x,action,n / 1,a,-3", opts: Options{Weight: "n"}, err: `:2: "-3" in column "n" is not a weight`},
	})
}

func TestReadingForABrain(t *testing.T) {
	brain := declare(t, "input sees_player: bool / input foe: orc | big_troll / input level: \"1\" | \"2\" / tree t: /   if sees_player: run_away /   else: wander")
	const header = "Foe,extra,seesPlayer,level,action / "
	const rows = "Big Troll,x,1,2.0,Run Away / slime,7,0,1,dance"
	const inputs = "sees_player:bool=true,false foe:enum=big_troll,slime level:enum=2,1"
	bare := declare(t, "tree t: wander")
	number := declare(t, "input dt: number / input previous_action: optional a | b / tree t: a")
	machine := declare(t, "input d: optional number / state idle: stand / state hunt: run")
	runCases(t, []readCase{
		{name: "states under another name", text: "d,mode / 1,Hunt / 2,idle", opts: Options{Brain: machine, EveryRow: true}, want: "d:number=1,2 STATE=hunt,idle", note: `the state is column "mode"`},
		{name: "an unknown state", text: "d,state / 1,hunt / 2,nap", opts: Options{Brain: machine, EveryRow: true}, want: "d:number=1,2 STATE=hunt,nap", note: "the brain lacks: nap"},
		{name: "an optional key that never comes", text: `{"dt":1} / {"dt":2}`, opts: Options{Brain: machine, EveryRow: true}, want: "d:number=_,_ DT=[1 2]", note: "missing on every row"},
		{name: "loose names", text: header + rows, opts: Options{Brain: brain}, want: inputs + " ACTION=run_away,dance", note: `1 row with a value that the brain does not list`},
		{name: "renames", text: "enemy,sees_player,level,action / grunt,1,1,flee", opts: Options{Brain: brain, Rename: map[string]string{"enemy": "foe", "grunt": "orc", "flee": "run_away"}},
			want: "sees_player:bool=true foe:enum=orc level:enum=1 ACTION=run_away"},
		{name: "every row", text: header + rows + " / orc,,1,1,", opts: Options{Brain: brain, EveryRow: true}, want: "sees_player:bool=true,false,true foe:enum=big_troll,slime,orc level:enum=2,1,1 ACTION=run_away,dance,(none)"},
		{name: "like", text: header + "orc,5,1,1,a / imp,6,1,1,b", opts: Options{Like: brain}, want: "sees_player:bool=true,true foe:enum=orc,imp level:enum=1,1 extra:integer=5,6 ACTION=a,b", note: "does not list: imp"},
		{name: "the action by its values", text: "move,foe,sees_player,level,tag / wander,orc,1,1,k7", opts: Options{Brain: brain}, want: "sees_player:bool=true foe:enum=orc level:enum=1 ACTION=wander"},
		{name: "an input is never the action", text: "foe,sees_player,level / orc,1,1", opts: Options{Brain: brain}, err: "no action column"},
		{name: "a column is lacking", text: "foe,see_player,level,action / orc,1,1,a", opts: Options{Brain: brain}, err: `no column "sees_player" for the brain's input of that name | did you mean "see_player"?`},
		{name: "not a bool", text: header + "orc,x,2,1,a", opts: Options{Brain: brain}, err: `:2: "2" in column "seesPlayer" is not true or false, as the brain declares`},
		{name: "a script without inputs", text: "result,dt / running,0.5 / , / failure,2", opts: Options{Brain: bare, EveryRow: true}, want: "DT=[0.5 1 2] RESULTS=[0 1 2]"},
		{name: "a script of results", text: "result / running / won", opts: Options{Brain: bare, EveryRow: true, Script: true}, err: `:3: unknown result "won"`},
		{name: "a script of steps", text: "dt / 1 / -1", opts: Options{Brain: bare, EveryRow: true, Script: true}, err: ":3: dt is -1"},
		{name: "a slip in a script with remarks", text: "result,remark / running,a / busy,b", opts: Options{Brain: bare, EveryRow: true, Script: true}, err: `:3: unknown result "busy"`},
		{name: "results as numbers", text: "result / 1 / 0", opts: Options{Brain: bare, EveryRow: true, Script: true}, err: ":2: unknown result"},
		{name: "a log's own results, played", text: "result,foe / win,a / lose,b", opts: Options{Brain: bare, EveryRow: true, Script: true}, note: `column "result" is not read`},
		{name: "a log's own results, predicted", text: "result,dt / win,-1 / lose,x", opts: Options{Brain: bare, EveryRow: true}},
		{name: "a script with a clock", text: "time / 0 / 0.5", opts: Options{Brain: bare, EveryRow: true, Script: true}, want: "DT=[0 0.5]", note: `of column "time"`},
		{name: "one column with gaps", text: "dt / 5 /  / \"\" / 7 /  / ", opts: Options{Brain: number, EveryRow: true}, want: "dt:number=5,_,_,7 previous_action:enum=_,_,_,_"},
		{name: "a row with nothing in it", text: "dt,action / , / 5,", opts: Options{Brain: number, EveryRow: true}, want: "dt:number=_,5 previous_action:enum=_,_ ACTION=(none),(none)"},
		{name: "a spreadsheet's leavings", text: "dt,action / 5,a / , / , / ", opts: Options{Brain: number, EveryRow: true}, want: "dt:number=5 previous_action:enum=_ ACTION=a"},
		{name: "previous action", text: "dt,action / 1,a / 2,c / 3,b", opts: Options{Brain: number, EveryRow: true}, want: "dt:number=1,2,3 previous_action:enum=_,a,c ACTION=a,c,b"},
	})
	table, err := readText(t, lines(header+rows), Options{Brain: brain})
	if err != nil {
		t.Fatal(err)
	}
	if got := table.Row(1, nil); !slices.Equal(got, []float64{0, -1, 0}) {
		t.Errorf("row 1 is %v", got)
	}
	if got := table.Action.Values; !slices.Equal(got, []string{"run_away", "wander", "dance"}) {
		t.Errorf("the actions are %v", got)
	}
}

// generate returns a log of that many rows.
func generate(header string, rows int, row func(i int) string) string {
	var b strings.Builder
	b.WriteString(header + "\n")
	for i := range rows {
		b.WriteString(row(i) + "\n")
	}
	return b.String()
}

func TestCountersAreToldFromSortedInputs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	coin := func() string { return []string{"0,a", "1,b"}[random.IntN(2)] }
	for _, c := range []struct {
		name, header string
		row          func(i int) string
		kept         bool
		episodes     int
	}{
		{"a sorted input", "hp,x,action", func(i int) string { return fmt.Sprint(i, ",", random.IntN(9), ",", i < 200) }, true, 1},
		{"an inner loop", "hp,x,action", func(i int) string { return fmt.Sprint(i%200, ",", coin()) }, true, 1},
		{"the only input", "frame,action", func(i int) string { return fmt.Sprint(i, ",", i < 200) }, true, 1},
		{"the step of a combo", "step,x,action", func(i int) string { return fmt.Sprint(i%7, ",", random.IntN(9), ",", i%7 < 3) }, true, 1},
		{"a score", "score,x,action", func(i int) string { return fmt.Sprint(i/3*10, ",", coin()) }, true, 1},
		{"a counter of any name", "q,x,action", func(i int) string { return fmt.Sprint(i+50, ",", coin()) }, false, 1},
		{"frames that skip", "frame,x,action", func(i int) string { return fmt.Sprint(3*i, ",", coin()) }, false, 1},
		{"frames that restart", "Frame,x,action", func(i int) string { return fmt.Sprint(i%150, ",", coin()) }, false, 4},
		{"a shuffled index", ",x,action", func(i int) string { return fmt.Sprint(i*77%601, ",", coin()) }, false, 1},
		{"an index of a sorted log", "id,x,action", func(i int) string { return fmt.Sprint(i, ",", random.IntN(9), ",", i < 200) }, false, 1},
		{"epoch milliseconds", "at,x,action", func(i int) string { return fmt.Sprint(1700000000000+16*i, ",", coin()) }, false, 1},
		{"ids of any name", "tag,x,action", func(i int) string { return fmt.Sprintf("k%x,%s", i, coin()) }, false, 1},
	} {
		table, err := readText(t, generate(c.header, 600, c.row), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if kept, episodes := len(table.Ignored) == 0, len(table.Sequences()); kept != c.kept || episodes != c.episodes {
			t.Errorf("%s: kept %v in %d episodes\n%s", c.name, kept, episodes, noteText(table))
		}
	}
}

func TestAScriptWithoutInputsKeepsItsAgentsAndItsClock(t *testing.T) {
	table := must(readText(t, generate("time,agent,action", 1200, func(i int) string {
		return fmt.Sprint(float64(i)/20, ",boss", i/400, ",", []string{"roar", "stamp", "spit"}[i/7%3])
	}), Options{}))
	if len(table.Lives()) != 3 || table.Dt == nil || strings.Contains(noteText(table), "--table") {
		t.Errorf("the inputs are %q, in %d lives", inputNames(table), len(table.Lives()))
	}
}

func TestOnlyLikelyActionsAreOffered(t *testing.T) {
	_, err := readText(t, play("range,eta,shoot,drop_bomb", func(_ int, g grunt) []any {
		return []any{g.Float64(), 90 * g.Float64(), g.IntN(2), 0}
	}), Options{})
	if got := hint.Of(err); got != "name it: --action shoot (0, 1)" {
		t.Errorf("got %v, with the hint %q", err, got)
	}
}

func TestSampleKeepsWholeEpisodesOrLongRuns(t *testing.T) {
	for _, header := range []string{"episode,x,action", "y,x,action"} {
		text := generate(header, 100_000, func(i int) string { return fmt.Sprint(i/100, ",", i, ".5,", i%3) })
		table, err := readText(t, text, Options{Sample: 4000, MaxMemory: 1 << 20})
		if err != nil {
			t.Fatal(err)
		}
		x := table.Inputs[len(table.Inputs)-1]
		if table.Len() > 4000 || table.Len() < 3800 || x.At(0) > 25_000 || x.At(table.Len()-1) < 75_000 {
			t.Errorf("%s: kept %d rows, from %v to %v", header, table.Len(), x.At(0), x.At(table.Len()-1))
		}
		for _, rows := range table.Sequences() {
			first, last := int(x.At(int(rows[0]))), int(x.At(int(rows[len(rows)-1])))
			if first%100 != 0 || len(rows)%100 != 0 || last-first+1 != len(rows) || table.Place(int(rows[0])) != fmt.Sprint("standard input:", first+2) {
				t.Fatalf("%s: a piece of %d rows runs from %d to %d", header, len(rows), first, last)
			}
		}
		if _, err := readText(t, text, Options{MaxMemory: 1 << 19}); err == nil || !strings.Contains(err.Error(), "fit in memory") {
			t.Errorf("without a sample: %v", err)
		}
	}
}

func TestPersonalColumnsAreNoInputs(t *testing.T) {
	for _, c := range []struct {
		name, first, second string
		personal            bool
	}{
		{"peer", "203.0.113.7:5000", "lobby", true},
		{"peer", "2001:db8::1", "2001:db8::2", true},
		{"contact", "+44 20 7946 0000", "+44 20 7946 0001", true},
		{"note2", "(202) 555-0100", "x", true},
		{"phone", "2025550100", "2025550101", true},
		{"userPassword", "hunter", "swordfish", true},
		{"client.api_key", "abc", "def", true},
		{"token", "f00d1234", "f00d5678", true},
		{"header", "eyJhbGciOiJub25lIn0.eyJhIjoxfQ.", "x", true},
		{"save", `C:\Users\ann\save.dat`, "x", true},
		{"save", "/home/ann/.local/save", "x", true},
		{"save", "file:///Users/ann/save", "x", true},
		{"save", "/mnt/c/Users/ann/save", "x", true},
		{"save", `\\server\Users\ann`, "x", true},
		{"contact", "020 7946 0000", "x", true},
		{"card", "00:00:5E:00:53:01", "x", true},
		{"pw", "hunter22", "x", true},
		{"k", "ab_16C7e42F292c6912E7710c838347Ae17", "x", true},
		{"link", "https://example.com/a?token=abc", "x", true},
		{"os_user", "ann", "bo", true},
		{"pass", "short", "long", false},
		{"phase", "Level2BossPhase3Enraged", "x", false},
		{"build", "1.0.2.14", "1.0.2.15", false},
		{"token", "red", "blue", false},
		{"tokens", "2", "3", false},
		{"has_password", "true", "false", false},
		{"scene", "res://levels/home/kitchen", "res://users/menu", false},
		{"held_key", "gold", "iron", false},
		{"mode", "Face::Dead", "Face::Add", false},
	} {
		text := fmt.Sprintf("hp,%s,action\n2,%s,a\n3,%s,b\n4,%[2]s,a\n", c.name, c.first, c.second)
		table, err := readText(t, text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Contains(table.Ignored, Ignored{c.name, "personal data"}); got != c.personal {
			t.Errorf("%s holding %s: personal is %v", c.name, c.first, got)
		}
	}
}
