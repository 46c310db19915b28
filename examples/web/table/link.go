package table

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/klondike/klondike"
)

// A Link names a deal, in the part of the page's address after the #:
// "variant=draw3&seed=42", or "variant=draw1&deal=greenfelt:123".
type Link string

// unrated ends the link of a deal whose difficulty the player does not want to know.
const unrated Link = "&unrated"

func seedLink(v klondike.Variant, seed string) Link {
	return Link("variant=" + v.String() + "&seed=" + url.QueryEscape(seed)).sealed()
}

// strays are the marks that a sentence may leave at the end of a link.
const strays = `.,;:!?)]}>'"*`

// sealed escapes any such marks at the end of l, so that they are taken as part of it.
func (l Link) sealed() Link {
	kept := strings.TrimRight(string(l), strays)
	for _, mark := range l[len(kept):] {
		kept += fmt.Sprintf("%%%X", mark)
	}
	return Link(kept)
}

// A Reading is what a link in an address is taken to mean.
type Reading struct {
	Link    Link `json:"link"`    // without the marks at its end
	Literal Link `json:"literal"` // with them, if that is another deal
}

// Read reads a link that may have come through a chat program.
func Read(l Link) Reading {
	tidy := Link(strings.TrimRight(string(l), strays))
	meant, tidyErr := tidy.deal()
	literal, literalErr := l.deal()
	switch {
	case tidyErr != nil:
		return Reading{Link: l}
	case literalErr != nil || literal == meant:
		return Reading{Link: tidy}
	}
	return Reading{Link: tidy, Literal: l.sealed()}
}

var ownLink = regexp.MustCompile(`(?:^|#)((?:variant|seed|deal)=[^\s<>"]*)`)

// pasteLink returns a link to whatever the library can import, or the link in an
// address of this game, which brings its own variant.
func pasteLink(v klondike.Variant, paste string) (Link, error) {
	const longestName = 40
	if own := ownLink.FindStringSubmatch(strings.TrimSpace(paste)); own != nil {
		link := Read(Link(own[1])).Link
		_, err := link.deal()
		return link, err
	}
	s, err := klondike.ImportState(v, paste)
	if err != nil {
		return "", err
	}
	paste = strings.TrimSpace(paste)
	if len(paste) > longestName {
		paste = s.String()
	}
	return Link("variant=" + v.String() + "&deal=" + url.QueryEscape(paste)).sealed(), nil
}

func (l Link) deal() (klondike.State, error) {
	fields, err := url.ParseQuery(string(l))
	if err != nil {
		return klondike.State{}, fmt.Errorf("it is garbled: %w", err)
	}
	v := klondike.Classic()
	if fields.Has("variant") {
		v, err = klondike.ParseVariant(fields.Get("variant"))
		if err != nil {
			return klondike.State{}, fmt.Errorf("its rules, %q, are none that this game knows", fields.Get("variant"))
		}
	}
	switch {
	case len(fields["seed"])+len(fields["deal"]) != 1:
		return klondike.State{}, errors.New("it does not name exactly one deal")
	case fields.Has("seed"):
		return klondike.Deal(v, fields.Get("seed"))
	}
	// Where a link names its rules, they are used, whatever draw the text of its deal states.
	if deck, err := klondike.ParseDeck(fields.Get("deal")); err == nil && fields.Has("variant") {
		return klondike.DealDeck(v, deck)
	}
	return klondike.ImportState(v, fields.Get("deal"))
}
