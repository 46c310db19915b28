package cards

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The letters of the ranks from the ace up, and of the suits from 0 up.
const (
	RankLetters = "A23456789TJQK"
	SuitLetters = "CSHD"
)

// String returns the text of c, such as "TH", or "??" for no card.
func (c Card) String() string {
	if c == 0 {
		return "??"
	}
	return RankLetters[c.Rank()-1:c.Rank()] + SuitLetters[c.Suit():c.Suit()+1]
}

// Parse reads one card, or "??" as zero.
func Parse(text string) (Card, error) {
	c, rest, err := Cut(text)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected %.40q after %v", rest, c)
	}
	return c, err
}

// ParseAll reads cards that are written without a gap.
func ParseAll(text string) ([]Card, error) {
	var pile []Card
	for text != "" {
		c, rest, err := Cut(text)
		if err != nil {
			return nil, err
		}
		pile, text = append(pile, c), rest
	}
	return pile, nil
}

// Cut reads the card that text starts with.
func Cut(text string) (c Card, rest string, err error) {
	if rest, ok := strings.CutPrefix(text, "??"); ok {
		return 0, rest, nil
	}
	rank := 10
	rest, ten := strings.CutPrefix(text, "10")
	if !ten {
		r, size := utf8.DecodeRuneInString(text)
		rank, rest = strings.IndexRune(RankLetters, unicode.ToUpper(r))+1, text[size:]
	}
	if rank == 0 {
		return 0, "", fmt.Errorf("want a rank (A, 2 to 10, T, J, Q or K) at %.40q", text)
	}
	r, size := utf8.DecodeRuneInString(rest)
	for suit, spellings := range [...]string{"Cc♣♧", "Ss♠♤", "Hh♥♡", "Dd♦♢"} {
		if strings.ContainsRune(spellings, r) {
			// A variation selector only asks for the emoji or the text glyph.
			return New(rank, suit), strings.TrimLeft(rest[size:], "\uFE0E\uFE0F"), nil
		}
	}
	return 0, "", fmt.Errorf("want a suit (C, S, H or D) after the rank at %.40q", text)
}
