package playtest

import (
	"regexp"
	"strconv"
	"testing"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// Over whole games, every choice can be typed back as its first move, and none gives a card's move as its own reason.
func TestTheSentencesOfWholeGames(t *testing.T) {
	Slow(t)
	reason := regexp.MustCompile(`(the \S+) (?:down )?to (?:column \d|its foundation), (?:so that|to empty column \d for) (the [^\s;,]+)`)
	sentences, asides := 0, 0
	for _, v := range Presets() {
		for seed := range testsize.Part(30) {
			g := NewGame(must(Deal(v, strconv.Itoa(27+seed))))
			for choices := MustChoices(g.View(), Effort{}); len(choices) > 0; choices = MustChoices(g.View(), Effort{}) {
				for _, c := range choices {
					sentences++
					if m, err := g.View().Command(c.String()); m != c.Moves[0] {
						t.Fatalf("%q in %v: got %v, %v, want %v", c, g.View(), m, err, c.Moves[0])
					}
					if cards := reason.FindStringSubmatch(c.String()); cards != nil && cards[1] == cards[2] {
						t.Fatalf("%v in %v is told as %q", c.Moves, g.View(), c)
					}
					if len(c.Moves) > 1 && c.Card != 0 && c.Moves[0].Card == c.Card {
						asides++
					}
				}
				must(0, g.Play(choices[0].Moves[0]))
			}
		}
	}
	WantTried(t, sentences, testsize.Part(15_000))
	WantTried(t, asides, 1)
}
