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
	return Link("variant=" + v.String() + "&seed=" + url.QueryEscape(seed))
}

var ownLink = regexp.MustCompile(`(?:^|#)((?:variant|seed|deal)=[^\s<>"]*)`)

// pasteLink returns a link to whatever the library can import, or the link in an
// address of this game, which brings its own variant.
func pasteLink(v klondike.Variant, paste string) (Link, error) {
	const longestName = 40
	if own := ownLink.FindStringSubmatch(strings.TrimSpace(paste)); own != nil {
		_, err := Link(own[1]).deal()
		return Link(own[1]), err
	}
	s, err := klondike.ImportState(v, paste)
	if err != nil {
		return "", err
	}
	paste = strings.TrimSpace(paste)
	if len(paste) > longestName {
		paste = s.String()
	}
	return Link("variant=" + v.String() + "&deal=" + url.QueryEscape(paste)), nil
}

func (l Link) deal() (klondike.State, error) {
	fields, err := url.ParseQuery(string(l))
	if err != nil {
		return klondike.State{}, fmt.Errorf("it is garbled: %w", err)
	}
	v := klondike.Classic()
	if fields.Has("variant") {
		if v, err = klondike.ParseVariant(fields.Get("variant")); err != nil {
			return klondike.State{}, err
		}
	}
	switch {
	case len(fields["seed"])+len(fields["deal"]) != 1:
		return klondike.State{}, errors.New("it must name one seed or one deal")
	case fields.Has("seed"):
		return klondike.Deal(v, fields.Get("seed"))
	}
	return klondike.ImportState(v, fields.Get("deal"))
}
