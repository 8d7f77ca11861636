package charset

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/playtree/playtree/internal/text/hint"
)

func TestFilesComeBackAsTheyWere(t *testing.T) {
	// The bytes are those that Python's codecs give.
	for _, c := range []struct{ data, name, text string }{
		{"", "", ""},
		{"é\ufffd\n", "", "é\ufffd\n"},
		{"\xef\xbb\xbfé\r\n", "", "é\r\n"},
		{"\xff\xfe\xe9\x00\n\x00", "", "é\n"},
		{"\xfe\xff\x00\xe9", "windows-1251", "é"},
		{"a\x00", "utf-16le", "a"},
		{"caf\xe9 \x80\r\nb\n", "Windows-1252", "café €\r\nb\n"},
		{"\xe1\xe5\xe3", "cp1251", "бег"},
		{"бег", "cp1251", "бег"},
		{"\x8d\x55\x8c\x82", "shift_jis", "攻撃"},
	} {
		text, err := Decode("f", []byte(c.data), c.name)
		if err != nil || text != c.text {
			t.Errorf("Decode(%q, %q) = %q, %v; want %q", c.data, c.name, text, err, c.text)
		}
		if data, err := encode(c.text, []byte(c.data), c.name); err != nil || string(data) != c.data {
			t.Errorf("Encode(%q, %q) = %q, %v; want %q", c.text, c.name, data, err, c.data)
		}
	}
}

func TestInvalidTextStopsAtItsLine(t *testing.T) {
	for _, c := range []struct{ data, name, want string }{
		{"a\n\ufffd\ncaf\xe9\n", "", "f:3: this is not UTF-8 text"},
		{"\xef\xbb\xbfa\n\xe9", "utf-8", "f:2: this is not UTF-8 text"},
		{"a\x00\n\x00", "", "f:1: this is not UTF-8 text"},
		{"a\n\x8d\x55\x8c", "shift_jis", "f:2: this is not shift_jis text"},
	} {
		_, err := Decode("f", []byte(c.data), c.name)
		if !errors.As(err, new(*Error)) || err.Error() != c.want || !strings.Contains(hint.Of(err), "--encoding") {
			t.Errorf("Decode(%q, %q): %v (%s); want %s", c.data, c.name, err, hint.Of(err), c.want)
		}
	}
	if _, err := Decode("f", nil, "klingon"); err == nil {
		t.Error("an unknown encoding was taken")
	}
}

// encode writes text as the original is written.
func encode(text string, original []byte, name string) ([]byte, error) {
	old, _ := Decode("f", original, name)
	e := NewEncoder(original, old, name)
	data := e.Encode(text)
	return append(e.Mark, data...), e.Err
}

func TestEncodeNewText(t *testing.T) {
	if data, err := encode("é\nb\r\n", []byte("\xe8\r\n"), "latin1"); err != nil || string(data) != "\xe9\r\nb\r\n" {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := encode("бег", []byte("\xe8"), "latin1"); err == nil {
		t.Error("Cyrillic was written in a Western encoding")
	}
}

func TestReader(t *testing.T) {
	e, _ := Lookup("windows-1251")
	text, err := io.ReadAll(e.Reader(strings.NewReader(strings.Repeat("\xe1\xe5\xe3\n", 5000))))
	if err != nil || string(text) != strings.Repeat("бег\n", 5000) {
		t.Errorf("got %d bytes, %v", len(text), err)
	}
}
