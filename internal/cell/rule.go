package cell

import (
	"bytes"
	"encoding/json"
	"strings"
)

// NoAction is how a truth table spells that nothing is to be done.
const NoAction = "(none)"

// InRules returns how a truth table must spell each of an enum's values, or of a
// brain's actions or states, to be read back as it is. Those that could be taken
// for anything else, or for each other, become JSON strings.
func InRules(values []string) []string {
	uses := map[string]int{}
	for _, value := range values {
		uses[Lower(value)]++
	}
	spelled := make([]string, len(values))
	for i, value := range values {
		_, isBool := Bool(value)
		_, isNumber := ParseNumber(value)
		if isBool || isNumber || IsBlank(value) || value != Clean(value) || uses[Lower(value)] > 1 || value == "*" ||
			Lower(value) == NoAction || strings.ContainsAny(value, "|\"<>=≤≥\r\n") || strings.Contains(value, "..") {
			value = quote(value)
		}
		spelled[i] = value
	}
	return spelled
}

func quote(text string) string {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return strings.TrimSpace(b.String())
}

// CutQuoted takes a JSON string off the start of text.
func CutQuoted(text string) (value, rest string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", text, false
	}
	dec := json.NewDecoder(strings.NewReader(text))
	if dec.Decode(&value) != nil {
		return "", text, false
	}
	return value, strings.TrimSpace(text[dec.InputOffset():]), true
}
