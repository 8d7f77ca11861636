package compare

import (
	"fmt"
	"strings"
	"testing"
)

func TestNamesOfEveryKindArePaired(t *testing.T) {
	const text = `input Is_Near: bool
input mood: Calm | sad
input dist: number
let d = dist * 2
state Idle:
  if Is_Near and mood == sad: Fire_Gun
  elif d < 3:
    do Wave
    walk
  else: rest
  -> Fight if mood == Calm
state Fight:
  if since(Fire_Gun) > 2: Fire_Gun
  else: rest
  -> Idle after 2
`
	for _, c := range []struct {
		// changes and pairs are old and new names, for the second brain's text and for the map.
		changes, pairs, want string
	}{
		{"Is_Near isnear mood Mood Calm calm Fire_Gun firegun Idle idle Wave wave", "", "are equivalent"},
		{"mood feeling sad blue Fight War Wave Hail", "feeling mood blue sad War Fight Hail Wave", "are equivalent"},
		{"walk rest rest walk", "walk rest rest walk", "are equivalent"},
		{"walk rest rest walk", "", "differ in"},
		{"walk stroll", "", `only B has the action "stroll"`},
		{"", "wlak run", "neither brain has either name"},
		{"", "dist mood", `two inputs of A the name "mood"`},
	} {
		opts, pairs := Options{Rename: map[string]string{}}, strings.Fields(c.pairs)
		for i := 0; i < len(pairs); i += 2 {
			opts.Rename[pairs[i]] = pairs[i+1]
		}
		other := strings.NewReplacer(strings.Fields(c.changes)...).Replace(text)
		got, err := Brains(t.Context(), parse(text), parse(other), nil, opts)
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(got.Verdict, got.Notes)
		}
		if !strings.Contains(said, c.want) {
			t.Errorf("%q with the map %q: %s", c.changes, c.pairs, said)
		}
	}
}
