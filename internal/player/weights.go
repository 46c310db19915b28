package player

import (
	_ "embed" // for the weights

	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

//go:generate go run ../train -family wild -games 4000000 -o weights/wild.bin
//go:generate go run ../train -family cycling -games 3000000 -o weights/cycling.bin
//go:generate go run ../train -family limited1 -games 1500000 -o weights/limited1.bin
//go:generate go run ../train -family limited3 -games 2000000 -o weights/limited3.bin

// Each is a row of weights for every feature. They are constants in all but name: embed
// can only fill variables.
var (
	//go:embed weights/wild.bin
	wildWeights network.Network
	//go:embed weights/cycling.bin
	cyclingWeights network.Network
	//go:embed weights/limited1.bin
	limited1Weights network.Network
	//go:embed weights/limited3.bin
	limited3Weights network.Network
)

// A Family is the variants that share a network.
type Family uint8

// The families.
const (
	Wild     Family = iota // draw 1 with unlimited passes, a reserve, or no stock
	Cycling                // larger draws with unlimited passes
	Limited1               // draw 1 with limited passes
	Limited3               // larger draws with limited passes
)

// FamilyOf returns the family that was trained on the variants most like a layout's.
func FamilyOf(l *reduced.Layout) Family {
	switch limited := l.Redeals != reduced.Unlimited; {
	case limited && l.Draw == 1:
		return Limited1
	case limited && l.Draw > 1:
		return Limited3
	case l.Draw > 1:
		return Cycling
	}
	return Wild
}

// New returns a player with a family's network.
func New(f Family) *Player {
	net := [...]network.Network{wildWeights, cyclingWeights, limited1Weights, limited3Weights}[f]
	return &Player{net: net, describer: describer{schema: newSchema()}}
}
