package mistreevous

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/playtree/playtree/design/internal/editor"
)

// isScript reports whether a file is named as JavaScript or TypeScript.
func isScript(path string) bool {
	return slices.Contains(strings.Fields(".js .mjs .cjs .jsx .ts .mts .cts .tsx"), strings.ToLower(filepath.Ext(path)))
}

// A script is a game's source file, with trees in its strings.
type script struct {
	file   *editor.File
	tokens []jsToken
	// consts has the token that starts each const's value, or -1 where several have the name.
	consts map[string]int
	// registered are the subtrees that the file gives to BehaviourTree.register.
	registered map[string]*mdslString
}

func readScript(file *editor.File) (trees []editor.Found, err error) {
	s := &script{file: file, consts: map[string]int{}, registered: map[string]*mdslString{}}
	s.tokens, _ = lexJS(file, 0, 0)
	s.findConsts()
	var found []*mdslString
	var starts, parts []int
	for at := 0; at < len(s.tokens); {
		isRegistered := at >= 4 && strings.HasSuffix(s.word(at-4), "register") && s.tokens[at-2].isString()
		if !s.tokens[at].isString() && !isRegistered && s.word(at+1) != "+" {
			at++
			continue
		}
		v := &mdslString{start: s.tokens[at].Span}
		next := s.expression(v, at)
		switch isTree := mdslStart.Match(v.text); {
		case isTree && isRegistered:
			s.registered[strings.Trim(s.word(at-2), "\"'`")], parts = v, append(parts, v.parts...)
		case isTree && mainRoot.Match(v.text):
			found, starts, parts = append(found, v), append(starts, at), append(parts, v.parts...)
		}
		at = next
	}
	for i, v := range found {
		if !slices.Contains(parts, starts[i]) {
			trees = append(trees, editor.Found{Name: s.nameOf(starts[i], trees), Format: format, Convert: s.converter(v)})
		}
	}
	if trees == nil {
		return nil, &editor.Error{
			File: file.Path, Message: `it is source code with no tree of mistreevous: no string in it starts with "root {"`,
			Advice: "give the file that has the MDSL; a tree that is written as an object must be saved as JSON first",
		}
	}
	return trees, nil
}

func (s *script) word(at int) string {
	if at < 0 || at >= len(s.tokens) {
		return ""
	}
	return s.tokens[at].Text()
}

// assigned returns the name that the value at a token is given to, or "".
func (s *script) assigned(at int) (name string, isConst bool) {
	if s.tokens[at].isString() && identifier.MatchString(s.word(at-1)) { // past a tag, such as String.raw
		at--
	}
	if s.word(at-1) == "=" && s.word(at-3) == ":" { // past a type
		at -= 2
	} else if s.word(at-1) != "=" && s.word(at-1) != ":" {
		return "", false
	}
	name = strings.Trim(s.word(at-2), "\"'")
	if !identifier.MatchString(name) {
		return "", false
	}
	return strings.TrimPrefix(name, "this."), s.word(at-3) == "const"
}

var (
	identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$.-]*$`)
	mainRoot   = regexp.MustCompile(`(?i)\broot[\s\p{Z}]*[^\s\p{Z}[(]`)
)

func (s *script) findConsts() {
	for at, t := range s.tokens {
		name, isConst := s.assigned(at)
		if !isConst || s.word(at-1) != "=" {
			continue
		}
		// A number must be all of the value.
		isNumber := numeral.MatchString(t.Text()) && !strings.ContainsAny(s.word(at+1), "+-*/%?<>|&")
		if _, twice := s.consts[name]; twice || !isNumber && !t.isString() {
			at = -1
		}
		s.consts[name] = at
	}
}

// nameOf names the tree at a token by the variable that holds it, with its line where that is needed.
func (s *script) nameOf(at int, earlier []editor.Found) string {
	name, _ := s.assigned(at)
	isTaken := func(other editor.Found) bool { return other.Name == name }
	if name == "" || slices.ContainsFunc(earlier, isTaken) {
		name = cmp.Or(name, "tree") + "@" + strconv.Itoa(s.tokens[at].Line())
	}
	for slices.ContainsFunc(earlier, isTaken) { // several on one line
		name += "+"
	}
	return name
}

func (s *script) converter(v *mdslString) func(*editor.Builder) {
	return func(b *editor.Builder) {
		if roots, err := v.parse(); !b.Fail(err) {
			new(converter{Builder: b, registered: s.registered}).convert(s.file, roots)
		}
		fault, _ := errors.AsType[*editor.Error](b.Err)
		for _, where := range v.unknown {
			better := where.Errorf("write its value in the string, or give it to a const here",
				"the tree depends on %.40s, which is no plain const of this file", where.Text())
			if fault != nil && fault.Line == better.Line && fault.Column == better.Column {
				b.Err = better
			}
		}
	}
}
