package behaviordesigner

import (
	"regexp"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// code is what the project's C# says of tasks and of shared variables.
type code struct {
	classes map[string][]class
	// variables are those that a script looks up by name, and so may set.
	variables map[string]bool
}

type class struct {
	base string
	// update is the body of its OnUpdate, if it has one.
	update string
}

var (
	classHeader    = regexp.MustCompile(`\bclass\s+(\w+)(?:<[^>]*>)?\s*:\s*([\w.]+)`)
	updateHeader   = regexp.MustCompile(`\bTaskStatus\s+OnUpdate\s*\(\s*\)`)
	variableByName = regexp.MustCompile(`\b[GS]etVariable(?:Value)?\s*\(\s*"([^"]+)"`)
	returned       = regexp.MustCompile(`(?:\breturn\b|^\s*=>)\s*([^;]*);`)
	spelledOut     = regexp.MustCompile(`(?s)^(?:[^?]*\?\s*` + status + `\s*:\s*)?` + status + `\s*$`)
)

const status = `(?:\w+\.)*TaskStatus\.(?:Success|Failure)`

func (c *code) read(text string) {
	if !strings.Contains(text, "BehaviorDesigner") && !strings.Contains(text, "etVariable") {
		return
	}
	text = editor.CSharp(text)
	for _, m := range variableByName.FindAllStringSubmatch(text, -1) {
		c.variables[m[1]] = true
	}
	for _, m := range classHeader.FindAllStringSubmatchIndex(text, -1) {
		found, body := class{base: lastPart(text[m[4]:m[5]])}, block(text[m[1]:])
		if at := updateHeader.FindStringIndex(body); at != nil {
			found.update = block(body[at[1]:])
		}
		name := text[m[2]:m[3]]
		c.classes[name] = append(c.classes[name], found)
	}
}

// block returns text up to the end of its first pair of braces, or of a statement before that.
func block(text string) string {
	depth := 0
	for i, r := range text {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth <= 0 && (r == '}' || r == ';') {
			return text[:i+1]
		}
	}
	return text
}

var bases = map[string]editor.Role{"Conditional": editor.Condition, "Action": editor.Action}

// role returns what the tasks of a class are, if just one script has it, and leads to the editor's.
func (c *code) role(name string) (role editor.Role, atHand bool) {
	const deepest = 20
	update := ""
	for range deepest {
		if declared := bases[name]; declared != "" {
			return returns(update).Role(declared), true
		}
		if len(c.classes[name]) != 1 {
			break
		}
		found := c.classes[name][0]
		if name = found.base; update == "" {
			update = found.update
		}
	}
	return "", false
}

// returns reads the body of an OnUpdate.
func returns(update string) (r editor.Returns) {
	r.Running, r.Failure = strings.Contains(update, "TaskStatus.Running"), strings.Contains(update, "TaskStatus.Failure")
	for _, m := range returned.FindAllStringSubmatch(update, -1) {
		r.Opaque = r.Opaque || !spelledOut.MatchString(m[1])
	}
	return r
}
