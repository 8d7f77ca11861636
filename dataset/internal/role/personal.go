package role

import (
	"slices"
	"strings"

	"github.com/playtree/playtree/internal/text/cell"
	"github.com/playtree/playtree/runtime"
)

// IsPrivate reports whether a column's values must be shown nowhere.
func IsPrivate(f *Field) bool { return !f.Use && isPersonal(f) }

// isPersonal reports whether a column tells who played, how to reach them, or a
// secret of theirs.
func isPersonal(f *Field) bool {
	const longID = 1e6
	name, words := f.Raw.Name, f.Raw.Words()
	if cell.IsPersonal(name) || slices.ContainsFunc(words, cell.IsPersonal) ||
		!mayHoldDottedNumbers(name) && slices.ContainsFunc(words, cell.HasIP) {
		return true
	}
	if s := f.Survey; s != nil && (s.Type == runtime.TypeBool || !s.Numbers.Whole && s.Numbers.Min < longID) {
		return false
	}
	isLong := f.Survey != nil && f.Survey.Numbers.Min >= longID
	// Players 1 and 2 are sides, and 76561198000000001 and "Sniper99" are people.
	word, numbered := subject(name)
	isHandle := func(text string) bool {
		return len(text) > 3 && (numbered || hasDigit(text[len(text)-2:len(text)-1])) &&
			!strings.HasPrefix(cell.Lower(text), "player")
	}
	// Games have tokens and secrets of their own, which are counted or have plain names.
	isCode := func(text string) bool { return len(text) >= 6 && hasDigit(text) || len(text) >= 20 }
	own := name[strings.LastIndexByte(name, '.')+1:]
	mayBeSecret := cell.HasWord(own, "token secret cookie pass pw phone mobile tel")
	return isAccountName(name) || isAccountName(own) || isSecretName(own) ||
		word == "player" && (isLong || slices.ContainsFunc(words, isHandle)) ||
		mayBeSecret && (isLong || slices.ContainsFunc(words, isCode))
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// mayHoldDottedNumbers reports whether a name explains a value such as 1.0.2.14.
func mayHoldDottedNumbers(name string) bool {
	return cell.HasWord(name, "version ver build patch release revision driver")
}

// isSecretName reports whether a column of that name holds a password or a key,
// or a way to reach a person, whatever its values look like.
func isSecretName(name string) bool {
	words := cell.Tokens(name)
	joined := strings.Join(words, "")
	isCredential := cell.OneOf(lastWord(name), "token key secret") &&
		cell.HasWord(name, "auth access api session refresh bearer client private license oauth csrf login")
	return isCredential || strings.HasSuffix(joined, "password") ||
		cell.OneOf(lastWord(name), "passwd pwd passphrase") ||
		cell.OneOf(joined, "passwordhash apikey authtoken accesstoken authorization credentials jwt "+
			"phonenumber telephone remoteaddr remoteaddress remotehost macaddress streetaddress homeaddress")
}

// isAccountName reports whether a column of that name tells which person played.
func isAccountName(name string) bool {
	word := strings.Join(cell.Tokens(name), "")
	for owner := range strings.FieldsSeq("player p1 p2 opponent client user tester account contact os") {
		if rest, ok := strings.CutPrefix(word, owner); ok && cell.OneOf(rest, "name nick tag handle") {
			return true
		} else if ok && rest != "" && rest != "id" {
			word = rest
		}
	}
	bare := word
	for _, suffix := range []string{"name", "id64", "id", "address", "addr"} {
		bare = strings.TrimSuffix(bare, suffix)
	}
	const people = "displayname screenname personaname profilename realname fullname firstname lastname surname " +
		"hostname machinename computername"
	return cell.OneOf(bare, "email user account login nick gamertag tester playtester participant author ip") ||
		bare != word && cell.OneOf(bare, "mail steam psn xu xbox epic discord twitch device") ||
		cell.OneOf(word, people)
}
