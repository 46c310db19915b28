package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Clean undoes what editors, terminals, chats and web pages do to text. It
// decodes it, drops colour codes, invisible marks, backticks and code fences,
// and makes plain each line ending, space, quote and dash.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= '~' || r == '`' }) {
		return text
	}
	text = strings.Map(plain, strings.ReplaceAll(withoutColours(Decode(text)), "\r\n", "\n"))
	var kept strings.Builder
	kept.Grow(len(text))
	for line := range strings.Lines(text) {
		if isFence(line) {
			line = line[len(strings.TrimSuffix(line, "\n")):]
		}
		kept.WriteString(line)
	}
	return strings.ReplaceAll(kept.String(), "`", "")
}

// Decode returns text as UTF-8 without byte-order marks. It knows UTF-16 by its mark, or by the zero byte of a first letter.
func Decode(text string) string {
	var order binary.ByteOrder
	switch {
	case len(text) < 2:
	case text[:2] == "\xFF\xFE", text[0] != 0 && text[1] == 0:
		order = binary.LittleEndian
	case text[:2] == "\xFE\xFF", text[0] == 0 && text[1] != 0:
		order = binary.BigEndian
	}
	if order != nil && len(text)%2 == 0 {
		data, units := []byte(text), make([]uint16, len(text)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
	}
	return strings.ReplaceAll(text, "\uFEFF", "")
}

// plain returns the plain form of a character, or -1 to drop it.
func plain(r rune) rune {
	const endOfFile = '\x1A'
	switch r {
	case '\n', '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		return '\n'
	case '\t':
		return r
	case '“', '”', '„', '‟', '«', '»':
		return '"'
	case '‘', '’', '‚', '‛':
		return '\''
	case '‐', '‑', '‒', '–', '—', '―', '−':
		return '-'
	case 0, endOfFile:
		return -1
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r): // direction marks, joiners and the like
		return -1
	}
	return r
}

// withoutColours drops a terminal's control sequences, such as ESC [ 3 1 m.
func withoutColours(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for {
		before, after, found := strings.Cut(text, "\x1B[")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		text = strings.TrimLeft(after, "0123456789;:?")
		if text != "" && '@' <= text[0] && text[0] <= '~' {
			text = text[1:]
		}
	}
}

// isFence reports whether a line only opens or closes a block of code. Only
// well-known names of languages count, since any other word may be the content.
func isFence(line string) bool {
	line = strings.TrimSpace(line)
	language := strings.TrimLeft(line, "`~")
	return len(line)-len(language) >= 3 && slices.Contains(
		[]string{"", "text", "txt", "plain", "plaintext", "none", "json", "js", "go", "sh", "bash", "shell", "console", "python"},
		strings.ToLower(strings.TrimSpace(language)))
}

// Unwrap drops the outer white space of one value, the marks of a quotation at
// the start of its lines, and quotes around it.
func Unwrap(text string) string {
	if strings.Contains(text, ">") {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = strings.TrimLeft(line, "> \t")
		}
		text = strings.Join(lines, "\n")
	}
	text = strings.TrimSpace(text)
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return strings.TrimSpace(text[1 : n-1])
	}
	return text
}

// CutComment cuts at a # or // that starts the line or follows a space, outside
// quotes, or at a ; that starts the line.
func CutComment(raw string) (text, comment string) {
	if strings.HasPrefix(strings.TrimSpace(raw), ";") {
		return "", raw
	}
	inQuotes := false
	for i := range len(raw) {
		afterSpace := i == 0 || raw[i-1] == ' ' || raw[i-1] == '\t'
		if afterSpace && !inQuotes && (raw[i] == '#' || strings.HasPrefix(raw[i:], "//")) {
			// In "Deal #7: ..." the mark is part of a label.
			if rest := strings.TrimLeft(raw[i+1:], "0123456789"); i == 0 || !strings.HasPrefix(rest, ":") {
				return raw[:i], raw[i:]
			}
		}
		inQuotes = inQuotes != (raw[i] == '"')
	}
	return raw, ""
}
