package adviser

import (
	_ "embed" // for the weights

	"github.com/klondike/klondike/internal/network"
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
