package cell

// A Matcher finds names in a list: as they are spelled, or else, where only one
// fits, ignoring case, then also spaces, underscores and hyphens, then how a
// numeral or a bool is written.
type Matcher struct {
	levels [len(spellings)]map[string]int
}

var spellings = [...]func(string) string{
	func(name string) string { return name },
	func(name string) string { return Lower(Clean(name)) },
	func(name string) string { return Fold(Clean(name)) },
	func(name string) string {
		if v, ok := Numeral(name); ok {
			return Format(v)
		}
		switch Lower(name) {
		case "true":
			return "1"
		case "false":
			return "0"
		}
		return name
	},
}

const (
	folded    = 2 // the level of Fold
	ambiguous = -1
)

// NewMatcher returns a Matcher for names.
func NewMatcher(names []string) *Matcher {
	m := &Matcher{}
	for level, spell := range spellings {
		m.levels[level] = make(map[string]int, len(names))
		for i, name := range names {
			key := spell(name)
			if earlier, taken := m.levels[level][key]; taken && (earlier == ambiguous || names[earlier] != name) {
				i = ambiguous
			}
			m.levels[level][key] = i
		}
	}
	return m
}

// Find returns the position of name in the list.
func (m *Matcher) Find(name string) (int, bool) {
	for level, spell := range spellings {
		if i, ok := m.levels[level][spell(name)]; ok {
			return i, i != ambiguous
		}
	}
	return -1, false
}

// Has reports whether name fits any in the list, even several.
func (m *Matcher) Has(name string) bool {
	_, ok := m.levels[folded][spellings[folded](name)]
	return ok
}

// Pair returns for each of wanted its position in names, or -1. No position is
// given twice, and an exact spelling has first claim.
func Pair(wanted, names []string) []int {
	m := NewMatcher(names)
	found := make([]int, len(wanted))
	claims := make([]int, len(names))
	for i, name := range wanted {
		if found[i], _ = m.Find(name); found[i] >= 0 {
			claims[found[i]]++
		}
	}
	for i, at := range found {
		if at >= 0 && claims[at] > 1 && names[at] != wanted[i] {
			found[i] = -1
		}
	}
	return found
}
