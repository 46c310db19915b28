package table

import (
	"fmt"
	"strings"

	"github.com/klondike/klondike"
)

// A Preset is a variant that the page offers.
type Preset struct {
	Variant klondike.Variant `json:"variant"`
	Name    string           `json:"name"`
	About   string           `json:"about"` // in one line
	Money   bool             `json:"money"` // it is played for dollars
}

// Presets returns the variants that the page offers.
func Presets() []Preset {
	standard, vegas := klondike.StandardScoring(), klondike.VegasScoring()
	return []Preset{
		{klondike.Classic(), "Classic", fmt.Sprintf("Draw one. Each redeal costs %d points.", -standard.RedealDrawOne), false},
		{klondike.DrawThree(), "Draw three", fmt.Sprintf("%d free redeals, then %d points each.", standard.FreeRedeals, -standard.Redeal), false},
		{klondike.Vegas(), "Vegas", fmt.Sprintf("Three passes. Pay $%d, win $%d a card.", -vegas.Start, vegas.ToFoundation), true},
		{klondike.Territory(), "Territory", "Columns face up. One pass only.", false},
		{klondike.TerritoryReserve(), "Territory, reserve", "All face up. Play any card of the reserve.", false},
		{klondike.TerritoryNoStock(), "Territory, no stock", "All in the columns. Seldom winnable.", false},
	}
}

func rulesName(v klondike.Variant) string {
	for _, p := range Presets() {
		if p.Variant == v {
			return p.Name
		}
	}
	var words []string
	for _, option := range []struct {
		on    bool
		words string
	}{
		{v.Draw > 0, fmt.Sprint("draw ", v.Draw)},
		{v.Passes > 0, passes(v)},
		{v.FaceUp, "face up"},
		{v.Stock == klondike.WithReserve, "reserve"},
		{v.Stock == klondike.NoStock, "no stock"},
		{v.LockFoundations, "locked foundations"},
	} {
		if option.on {
			words = append(words, option.words)
		}
	}
	return capital(strings.Join(words, ", "))
}
