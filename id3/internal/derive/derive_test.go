package derive

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playtree/playtree/dataset"
	"github.com/playtree/playtree/design"
	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/id3/internal/matrix"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/testkit/enemies"
	"github.com/playtree/playtree/internal/timeline"
	"github.com/playtree/playtree/runtime"
)

func read(t *testing.T, extension string, text []byte) *dataset.Table {
	t.Helper()
	path := filepath.Join(t.TempDir(), "play"+extension)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	log, err := dataset.Read(context.Background(), []string{path}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func searchOf(log *dataset.Table) (*Search, Play) {
	var usable []int
	for j := range log.Inputs {
		usable = append(usable, j)
	}
	p := Play{Rows: lists.Range(log.Len()), Label: func(row int32) int { return log.Action.Code(int(row)) }}
	if log.Dt != nil {
		p.Before = slices.Repeat([]int32{-1}, log.Len())
		for _, life := range log.Lives() {
			for i, row := range life.Rows[1:] {
				p.Before[row] = life.Rows[i]
			}
		}
	}
	return New(log, usable, 1), p
}

// spelled returns a brain that tests some features.
func spelled(log *dataset.Table, features ...*feature.Feature) (def runtime.Definition, tests []runtime.Test) {
	speller, body := feature.NewSpeller(features, nil), runtime.Node{Kind: runtime.KindSequence}
	for _, f := range features {
		test := runtime.Test{Op: runtime.OpLess, Input: f.Key, Number: &runtime.Number{Value: 7}}
		tests = append(tests, speller.Test(test))
		body.Children = append(body.Children, runtime.Node{Kind: runtime.KindCheck, Test: &tests[len(tests)-1]})
	}
	def = runtime.Definition{Inputs: log.Declarations(), Lets: speller.Lets}
	def.Trees = []runtime.Tree{{Name: "t", Body: body}}
	for _, clock := range log.Clocks() {
		def.Inputs = append(def.Inputs, clock.Input)
	}
	return def, tests
}

// A situation is a row of JSON, with numbers from -10 to 10 that are drawn as they are first asked for.
type situation struct {
	random *rand.Rand
	cells  []string
}

func (s *situation) number(name string) float64 {
	v := math.Round(2000*s.random.Float64()-1000) / 100
	s.cells = append(s.cells, fmt.Sprintf("%q:%v", name, v))
	return v
}

type thing struct{ x, y, hp float64 }

func (s *situation) things(name string, first ...thing) []thing {
	all := first
	for range 1 + s.random.IntN(6) {
		x, y := float64(s.random.IntN(2000)-1000)/100, float64(s.random.IntN(2000)-1000)/100
		all = append(all, thing{x, y, float64(1 + s.random.IntN(99))})
	}
	var cells []string
	for _, e := range all {
		cells = append(cells, fmt.Sprintf(`{"x":%v,"y":%v,"hp":%v}`, e.x, e.y, e.hp))
	}
	s.cells = append(s.cells, fmt.Sprintf("%q:[%s]", name, strings.Join(cells, ",")))
	return all
}

func least(things []thing, key func(thing) float64) thing {
	return slices.MinFunc(things, func(a, b thing) int { return int(math.Copysign(1, key(a)-key(b)+1e-12)) })
}

// The rows are in no order, so only names and ranges give the types.
func TestWhatARuleTestsIsFoundAndNamed(t *testing.T) {
	for _, c := range []struct {
		name string
		rule func(s *situation) bool
		want []string
	}{
		{"a bearing in degrees, from north", func(s *situation) bool {
			x, y, foeX, foeY := s.number("x"), s.number("y"), s.number("foe_x"), s.number("foe_y")
			yaw := float64(s.random.IntN(360))
			s.cells = append(s.cells, fmt.Sprintf(`"yaw":%v`, yaw))
			return math.Abs(math.Remainder(math.Atan2(foeX-x, foeY-y)*180/math.Pi-yaw, 360)) < 40
		}, []string{"let aim = wrap(atan2(foe_x - x, foe_y - y) - yaw / 57.29578) * 57.29578", "abs(aim)"}},
		{"a weighted sum", func(s *situation) bool {
			return s.number("tilt")+0.5*s.number("drift")-3*s.number("spin")+0*s.number("fuel") > 1
		}, []string{"let tilt_score = tilt + 0.5 * drift - 3 * spin"}},
		{"the nearest, of a list that holds the character too", func(s *situation) bool {
			x, y := s.number("x"), s.number("y")
			others := s.things("ships", thing{x, y, 50})[1:]
			return least(others, func(e thing) float64 { return math.Hypot(e.x-x, e.y-y) }).hp < 40
		}, []string{
			"let nearest_other = least e in ships if length(e.x - x, e.y - y) > 0 by length(e.x - x, e.y - y)",
			"nearest_other.hp",
		}},
		{"the weakest in reach", func(s *situation) bool {
			x, y := s.number("x"), s.number("y")
			near := slices.DeleteFunc(s.things("foes"), func(e thing) bool { return math.Hypot(e.x-x, e.y-y) >= 12 })
			return len(near) > 0 && least(near, func(e thing) float64 { return e.hp }).x > x
		}, []string{"let weakest_near = least e in foes if length(e.x - x, e.y - y) < 12 by e.hp", "near.x - x"}},
		{"the next one on one side", func(s *situation) bool {
			x, _ := s.number("x"), s.number("y")
			beyond := slices.DeleteFunc(s.things("crates"), func(e thing) bool { return e.x <= x })
			return len(beyond) > 0 && least(beyond, func(e thing) float64 { return e.x }).hp < 50
		}, []string{"let least_x_beyond = least e in crates if e.x - x > 0 by e.x"}},
		{"a quarter of a grid, in another language", func(s *situation) bool {
			var tiles []float64
			for _, name := range []string{"rat_ligne", "rat_colonne", "chat_ligne", "chat_colonne"} {
				tiles = append(tiles, float64(s.random.IntN(20)))
				s.cells = append(s.cells, fmt.Sprintf("%q:%v", name, tiles[len(tiles)-1]))
			}
			return tiles[2]-tiles[0] > math.Abs(tiles[3]-tiles[1])
		}, []string{"let dx = chat_ligne - rat_ligne", "let dy = chat_colonne - rat_colonne", "dx - abs(dy)"}},
		{"a position that is led along a heading", func(s *situation) bool {
			x, y, foeX, foeY := s.number("x"), s.number("y"), s.number("foe_x"), s.number("foe_y")
			sin, cos := math.Sincos(7 * s.random.Float64())
			s.cells = append(s.cells, fmt.Sprintf(`"foe_dir_x":%.3f,"foe_dir_y":%.3f`, cos, sin))
			return math.Hypot(foeX+4*cos-x, foeY+4*sin-y) < 9
		}, []string{"let lead_distance = length(foe_x - x + 4 * foe_dir_x, foe_y - y + 4 * foe_dir_y)"}},
		{"how many are near and strong", func(s *situation) bool {
			x, y := s.number("x"), s.number("y")
			isHarmless := func(e thing) bool { return math.Hypot(e.x-x, e.y-y) >= 12 || e.hp <= 30 }
			return len(slices.DeleteFunc(s.things("foes"), isHarmless)) > 1
		}, []string{"let foes_high_hp_near = count e in foes if e.hp > 30 and length(e.x - x, e.y - y) < 12"}},
		{"nothing, for a rule on inputs", func(s *situation) bool {
			x, _, foeX, _ := s.number("x"), s.number("y"), s.number("foe_x"), s.number("foe_y")
			return (x < 2) != (foeX < -3 || s.random.IntN(10) == 0)
		}, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			var text bytes.Buffer
			random := rand.New(rand.NewPCG(1, 2))
			for range 1500 {
				s := situation{random: random}
				action := map[bool]string{false: "wait", true: "act"}[c.rule(&s)]
				fmt.Fprintf(&text, "{%s,\"action\":%q}\n", strings.Join(s.cells, ","), action)
			}
			log := read(t, ".jsonl", text.Bytes())
			s, play := searchOf(log)
			found := s.Find(context.Background(), play)
			if len(found) != min(len(c.want), 1) {
				t.Errorf("%d expressions were found", len(found))
			}
			if len(found) == 0 {
				return
			}
			def, _ := spelled(log, found...)
			brain, err := runtime.New(def)
			if err != nil {
				t.Fatal(err)
			}
			for _, want := range c.want {
				if got := string(design.Print(brain)); !strings.Contains(got, want) {
					t.Errorf("%q is not in\n%s", want, got[strings.LastIndex(got, "input "):])
				}
			}
		})
	}
}

// The rows are frames, so the way that the numbers change gives their types.
func TestTypesOfMovingThings(t *testing.T) {
	var text bytes.Buffer
	random := rand.New(rand.NewPCG(1, 2))
	var x, y, course, speed float64
	shots := 0
	for frame := range 4000 {
		course, speed = course+0.05+0.2*random.NormFloat64(), 4+3*math.Sin(float64(frame)/17)
		sin, cos := math.Sincos(course)
		x, y, shots = x+0.1*speed*sin, y+0.1*speed*cos, (shots+random.IntN(5)/4)%100
		ownX := x + 20*random.Float64() - 10
		action := map[bool]string{false: "left", true: "right"}[x+1.5*speed*sin > ownX]
		if shots%3 == 0 {
			action = "rocket"
		}
		fmt.Fprintf(&text, `{"time":%.1f,"me_x":%.2f,"foe_x":%.2f,"foe_y":%.2f,"k":%.1f,"m":%.2f,"rockets":%d,"action":%q}`+"\n",
			float64(frame)/10, ownX, x, y, math.Mod(course*180/math.Pi+3600, 360), speed, shots, action)
	}
	log := read(t, ".jsonl", text.Bytes())
	s, play := searchOf(log)
	def, _ := spelled(log, s.Find(t.Context(), play)...)
	brain, err := runtime.New(def)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"let lead_dx = foe_x - me_x + 1.5 * (m * sin(k / 57.29578))", "mod(rockets, 3)"} {
		if got := string(design.Print(brain)); !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func enemyLog(t *testing.T, seed uint64, names enemies.Names) *dataset.Table {
	t.Helper()
	var text bytes.Buffer
	enemy := enemies.New(seed, 6, enemies.Setting{Others: 3, Idle: 2, Names: names})
	if err := enemy.Log(&text, 1, 6000); err != nil {
		t.Fatal(err)
	}
	return read(t, enemy.Extension(), text.Bytes())
}

// describe returns the places of the columns of the enemy and the player, with their velocities and headings.
func describe(log *dataset.Table) (bodies []string) {
	s, play := searchOf(log)
	s.survey(play)
	for _, b := range s.catalogue.log.bodies[:2] {
		var places []int
		for _, n := range s.catalogue.log.numbers {
			isHeading := func(h heading) bool { return h.angle == n || h.vector.has(n) }
			if b.has(n) || b.velocity.has(n) || slices.ContainsFunc(firstOf(b.headings, 1), isHeading) {
				places = append(places, n.place)
			}
		}
		bodies = append(bodies, fmt.Sprint(places))
	}
	slices.Sort(bodies)
	return bodies
}

func TestTypesFollowFromValues(t *testing.T) {
	for seed := range uint64(4) {
		want := describe(enemyLog(t, seed+3, enemies.English))
		for _, names := range []enemies.Names{enemies.Finnish, enemies.Letters} {
			if got := describe(enemyLog(t, seed+3, names)); !slices.Equal(got, want) {
				t.Errorf("seed %d: columns %v in %s, but %v in English", seed+3, got, names, want)
			}
		}
	}
}

// The reference is the core, on the lets that a candidate is written as.
func TestABrainWorksOutWhatTheSearchDid(t *testing.T) {
	for seed, names := range map[uint64]enemies.Names{3: enemies.English, 17: enemies.Letters} {
		log := enemyLog(t, seed, names)
		s, play := searchOf(log)
		s.survey(play)
		random, rows := rand.New(rand.NewPCG(seed, 5)), matrix.Draw(play.Rows, 40, s.random)
		candidates := slices.Clone(s.catalogue.usual)
		for i := range 400 {
			f := candidates[random.IntN(len(candidates))]
			if i%20 == 0 {
				candidates = append(candidates, s.catalogue.kin([]expr{f})...)
			}
			def, tests := spelled(log, f)
			value := cmp.Or(tests[0].Left, &runtime.Expr{Op: runtime.ExprName, Name: tests[0].Input})
			want, err := timeline.Values(log, def, *value, rows)
			if err != nil {
				t.Fatalf("%q: %v", f.Key, err)
			}
			same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
			if got := f.Values(rows); !slices.EqualFunc(got, want, same) {
				t.Fatalf("%q is %v, but a brain makes it %v", f.Key, got, want)
			}
		}
	}
}
