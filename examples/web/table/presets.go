package table

import (
	"fmt"

	"github.com/klondike/klondike"
)

// A Preset is a variant that the page offers.
type Preset struct {
	Variant klondike.Variant `json:"variant"`
	Name    string           `json:"name"`
	About   string           `json:"about"` // in one line
}

// Presets returns the variants that the page offers.
func Presets() []Preset {
	standard, vegas := klondike.StandardScoring(), klondike.VegasScoring()
	return []Preset{
		{klondike.Classic(), "Classic", fmt.Sprintf("Draw one. Each redeal costs %d points.", -standard.RedealDrawOne)},
		{klondike.DrawThree(), "Draw three", fmt.Sprintf("%d free redeals, then %d points each.", standard.FreeRedeals, -standard.Redeal)},
		{klondike.Vegas(), "Vegas", fmt.Sprintf("Three passes. Pay $%d, win $%d a card.", -vegas.Start, vegas.ToFoundation)},
		{klondike.Territory(), "Territory", "Columns face up. One pass only."},
		{klondike.TerritoryReserve(), "Territory, reserve", "All face up. Play any card of the reserve."},
		{klondike.TerritoryNoStock(), "Territory, no stock", "All in the columns. Seldom winnable."},
	}
}

func rulesName(v klondike.Variant) string {
	for _, p := range Presets() {
		if p.Variant == v {
			return p.Name
		}
	}
	return v.String()
}
