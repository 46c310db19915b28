package cards

import (
	"errors"
	"fmt"
	"strings"
)

// A Census checks that each card is there once, and can say which is not.
type Census struct {
	places   [64]string
	seen     Set
	unknown  int
	repeated string // describes the first card that was seen twice
}

// Add counts a card at a place such as "in column 3".
func (n *Census) Add(c Card, place string) {
	switch {
	case c == 0:
		n.unknown++
	case !n.seen.Has(c):
		n.seen |= c.Set()
		n.places[c] = place
	case n.repeated != "":
	case n.places[c] == place:
		n.repeated = fmt.Sprintf("%v appears twice %s", c, place)
	default:
		n.repeated = fmt.Sprintf("%v appears twice, %s and %s", c, n.places[c], place)
	}
}

// Check says which cards are repeated or missing, if any.
func (n *Census) Check() error {
	var faults []string
	if n.repeated != "" {
		faults = append(faults, n.repeated)
	}
	switch missing := All &^ n.seen; {
	case missing.Len() == n.unknown:
	case n.unknown > 0:
		faults = append(faults, fmt.Sprintf("%d cards are written ?? but %d are not shown", n.unknown, missing.Len()))
	case missing.Len() == 1:
		faults = append(faults, fmt.Sprintf("%v is missing", missing.First()))
	default:
		fault := fmt.Sprintf("%d cards are missing:", missing.Len())
		for ; missing != 0; missing = missing.Rest() {
			fault += " " + missing.First().String()
		}
		faults = append(faults, fault)
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, "; "))
}
