package design_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playtree/playtree/design"
)

// beehave writes an outline as a scene. A head is the name of one of the add-on's
// scripts, or of the game's own if it ends in ".gd". Nodes are named Node1, Node2...
func beehave(nodes string) string {
	var external, sections strings.Builder
	id := 0
	var write func(n *outline, parent string)
	write = func(n *outline, parent string) {
		id++
		script, name, place := "res://"+n.head, fmt.Sprint("Node", id), ""
		if !strings.HasSuffix(script, ".gd") {
			script = "res://addons/beehave/nodes/" + n.head + ".gd"
		}
		path := "."
		if parent != "" {
			place, path = fmt.Sprintf(" parent=%q", parent), strings.TrimPrefix(parent+"/"+name, "./")
		}
		fmt.Fprintf(&external, "[ext_resource type=\"Script\" path=%q id=\"%d\"]\n", script, id)
		fmt.Fprintf(&sections, "\n[node name=%q type=\"Node\"%s]\nscript = ExtResource(\"%d\")\n", name, place, id)
		for _, p := range n.properties {
			sections.WriteString(p + "\n")
		}
		for _, child := range n.children {
			write(child, path)
		}
	}
	write(parseOutline(nodes), "")
	return "[gd_scene format=3]\n\n" + external.String() + sections.String()
}

var beehaveCases = []struct {
	nodes, want  string
	approximated int
}{
	{"beehave_tree\n selector\n  sequence\n   is_near.gd\n   bt_has_ammo.gd\n   conditions/low.gd\n  island_hop.gd", "selector:\n  sequence:\n    check is_near\n    check bt_has_ammo\n    check low\n  island_hop", 0},
	{"selector_reactive\n a.gd\n sequence_reactive\n  b.gd\n  c.gd", "reactive selector:\n  a\n  reactive sequence:\n    b\n    c", 0},
	{"selector_random; use_weights = true; Weights/Node2 = 5\n a.gd\n sequence_random; Weights/Node4 = 9\n  b.gd", "random selector:\n  5: a\n  1:\n    random sequence:\n      1: b", 0},
	{"sequence_random; resume_on_failure = true\n a.gd", "random sequence:\n  1: a", 1},
	{"succeeder\n inverter\n  failer\n   until_fail\n    a.gd", "succeed:\n  invert:\n    until_fail paced: a\n    fail", 0},
	{"limiter; max_count = 3\n time_limiter; wait_time = 2.0\n  repeater\n   a.gd", "timeout 3 ticks:\n  timeout 2:\n    repeat 1 paced: a", 1},
	{"limiter\n a.gd", "timeout 0 ticks: a", 0},
	{"delayer; wait_time = 1.5; editor_description = \"Breathe.\"\n a.gd", "# Breathe.\nsequence:\n  wait 1.5\n  a", 0},
	{"time_limiter\n delayer\n  a.gd", "timeout 0:\n  wait 0\n  a", 1},
	{"until_fail\n repeater\n  a.gd", "until_fail paced:\n  repeat 1 paced: a", 1},
	{"cooldown; wait_time = 4.0\n a.gd", "cooldown 4: a", 1},
	{"simple_parallel\n a.gd\n b.gd", "parallel:\n  a\n  do b", 0},
	{"simple_parallel; delay_mode = true\n a.gd\n b.gd", "parallel:\n  a\n  do b", 1},
	{"my_decorator.gd\n a.gd", "a", 1},
	{"beehave_tree; tick_rate = 4\n action", "pass", 1},
	{
		"sequence_star\n a.gd\n b.gd",
		"selector:\n  check resume_Node1 == \"2\"\n  a\nset resume_Node1 = \"1\"\nselector:\n  b\n  sequence:\n    set resume_Node1 = \"2\"\n    fail", 0,
	},
	{
		`sequence
 blackboard_compare; left_operand = "4"; operator = 2; right_operand = "get_value('d')"
 blackboard_compare; left_operand = "get_value(\"a\") + 1"; right_operand = "2"
 blackboard_has; key = "\"target\""
 blackboard_erase; key = "\"target\""
 blackboard_compare; left_operand = "get_value(\"mood\", \"calm\")"; right_operand = "'calm'"
 blackboard_set; key = "\"mood\""; value = "\"angry\""`,
		"check d < 4\ncheck Node3  # get_value(\"a\") + 1 == 2\ncheck has_target\ndo set_target_null\ncheck mood == calm\nset mood = angry", 0,
	},
}

func TestBeehaveNodes(t *testing.T) {
	for _, c := range beehaveCases {
		nodes := c.nodes
		if strings.HasPrefix(nodes, "my_") {
			nodes = "beehave_tree\n " + strings.ReplaceAll(nodes, "\n", "\n ")
		}
		f := open(t, "t.tscn", beehave(nodes))
		if a := f.Brain.Definition().Approximated; body(f) != c.want || len(a) != c.approximated || f.Format != design.FormatBeehave {
			t.Errorf("%s\ngives %+v and\n%s", c.nodes, a, body(f))
		}
	}
}

func TestBeehaveForGodot3(t *testing.T) {
	scene := strings.NewReplacer("format=3", "format=2", `("`, "( ", `")`, " )").Replace(beehave("beehave_root\n selector\n  a.gd\n  sequence_star\n   b.gd\n   c.gd"))
	if f := open(t, "t.tscn", scene); body(f) != "reactive selector:\n  a\n  sequence:\n    b\n    c" || len(f.Brain.Definition().Approximated) != 1 {
		t.Errorf("got\n%s", design.Print(f.Brain))
	}
}

const (
	baseScene = `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/beehave/nodes/beehave_tree.gd" id="1"]
[ext_resource type="Script" path="res://addons/beehave/nodes/composites/selector.gd" id="2"]
[ext_resource type="PackedScene" path="res://ai/rest.tscn" id="3"]
[ext_resource type="PackedScene" path="res://models/gone.glb" id="4"]
[node name="Enemy" type="CharacterBody3D"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, -4.37114e-08, inf, 0)
metadata/tags = Array[StringName]([&"a]", &"\u00e9"])
data = {
"key": Object(InputEventKey,"device":-1,"script":null),
2: Array[ExtResource("1")]([])
}
[node name="Model" parent="." instance=ExtResource("4")]
[node name="Arm" parent="Model/Body" index="0"]
[node name="Brain" type="Node" parent="."]
script = ExtResource("1")
[node name="Selector" type="Node" parent="Brain"]
script = ExtResource("2")
[node name="Rest" parent="Brain/Selector" instance=ExtResource("3")]
`
	heirScene = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://base.tscn" id="1"]
[ext_resource type="PackedScene" path="res://ai/rest.tscn" id="2"]

[node name="Boss" instance=ExtResource("1")]

[node name="Nap" parent="Brain/Selector" index="0" instance=ExtResource("2")]

[node name="Node2" parent="Brain/Selector/Nap" index="0"]
wait_time = 9.0

[editable path="Brain/Selector/Nap"]
`
)

func TestInheritedAndInstancedScenes(t *testing.T) {
	others := []string{"base.tscn", baseScene, "ai/rest.tscn", beehave("succeeder\n time_limiter; wait_time = 2.0\n  a.gd")}
	f := open(t, append([]string{"enemies/boss.tscn", heirScene}, others...)...)
	const want = "selector:\n  succeed:  # Nap\n    timeout 9: a\n  succeed:  # Rest\n    timeout 2: a"
	if body(f) != want {
		t.Errorf("got\n%s", body(f))
	}
	// A number from another scene is overridden in this one.
	tuned := string(retuned(t, f, 9, 8, 2, 3).Source)
	added := "8.0\n\n[node name=\"Node2\" parent=\"Brain/Selector/Rest\" index=\"0\"]\nwait_time = 3.0"
	if tuned != strings.Replace(heirScene, "9.0", added, 1)+"\n[editable path=\"Brain/Selector/Rest\"]\n" {
		t.Errorf("tuned to\n%s", tuned)
	}
	if again := open(t, append([]string{"enemies/boss.tscn", tuned}, others...)...); body(again) != strings.NewReplacer("9", "8", "2", "3").Replace(want) {
		t.Errorf("which reads as\n%s", body(again))
	}
}

func TestTuningBeehave(t *testing.T) {
	const compare = `blackboard_compare; left_operand = "get_value(\"d\")"; operator = 3; right_operand = `
	for _, c := range []struct {
		nodes, want string
		fromTo      []float64
	}{
		{compare + `"2"`, compare + `"2.5"`, []float64{2, 2.5}},
		{compare + `2`, compare + `"2.5"`, []float64{2, 2.5}},
		{compare + `&"2"`, compare + `"2.5"`, []float64{2, 2.5}},
		{"repeater\n a.gd", "repeater; repetitions = 3\n a.gd", []float64{1, 3}},
		{"selector_random\n a.gd\n b.gd", "selector_random; use_weights = true; Weights/Node2 = 3; Weights/Node3 = 1\n a.gd\n b.gd", []float64{1, 3}},
	} {
		if got := string(retuned(t, open(t, "t.tscn", beehave(c.nodes)), c.fromTo...).Source); got != beehave(c.want) {
			t.Errorf("%s gives\n%s", c.nodes, got)
		}
	}
}

func TestSceneWithSeveralTrees(t *testing.T) {
	path := filepath.Join(folder(t, "t.tscn", beehave("enemy.gd\n beehave_tree\n  a.gd\n beehave_tree\n  b.gd")), "t.tscn")
	if f, err := design.Open(path, design.Options{}); err != nil || body(f) != "a" || !strings.Contains(f.Notes[0], "--node picks one of Node2, Node4") {
		t.Errorf("%+v, %v", f, err)
	}
	if f, err := design.Open(path, design.Options{Node: "Node4"}); err != nil || body(f) != "b" {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestBeehaveFaults(t *testing.T) {
	instance := func(path string) string {
		return "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://" + path + "\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]\n"
	}
	checkFaults(t, []faultCase{
		{[]string{"base.tscn", baseScene}, "base.tscn:4:1: res://ai/rest.tscn is missing", "project.godot"},
		{[]string{"boss.tscn", heirScene}, "boss.tscn:2:1: res://base.tscn is missing", ""},
		{[]string{"a.tscn", instance("b.tscn"), "b.tscn", instance("a.tscn")}, "b.tscn:3:1: the scene holds itself: a.tscn -> b.tscn -> a.tscn", ""},
		{[]string{"t.tscn", beehave("sequence") + "[node name=\"Timer\" type=\"Timer\" parent=\".\"]\n"}, `t.tscn:7:1: unknown node "Timer"`, "script"},
		{[]string{"t.tscn", beehave("beehave_tree\n inverter")}, `t.tscn:9:1: "Node2" must have one child, and has 0`, ""},
		{[]string{"t.tscn", beehave("player.gd")}, "a Godot scene with no BeehaveTree and no BTPlayer", ""},
	})
}
