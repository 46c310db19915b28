package main

import (
	"bytes"
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/klondike/klondike"
	"golang.org/x/image/font/gofont/gobold"
)

var presets = []klondike.Variant{
	klondike.Classic(), klondike.DrawThree(), klondike.Vegas(),
	klondike.Territory(), klondike.TerritoryReserve(), klondike.TerritoryNoStock(),
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// dealt opens a game in the smallest window, where cards are hardest to hit.
func dealt(t testing.TB, v klondike.Variant, seed string) *game {
	return sized(must(open(t.TempDir(), v, seed, false)))
}

func sized(g *game) *game {
	g.table.size = image.Pt(480, 400)
	g.table.layOut(g.Game)
	return g
}

func winnable(t testing.TB, v klondike.Variant) *game {
	_, seed, err := klondike.DealWinnable(t.Context(), v, "1")
	return dealt(t, v, must(seed, err))
}

// corner returns a point that shows of a card even in a tight column, or else the stock's.
func corner(g *game, c klondike.Card) image.Point {
	if c == 0 {
		return g.table.slots[0].at.Add(image.Pt(5, 2))
	}
	return g.table.spots[slices.IndexFunc(g.table.spots, func(s spot) bool { return s.face == c })].at.Add(image.Pt(5, 2))
}

func click(g *game, at image.Point) {
	g.press(at)
	g.move(at.Add(image.Pt(1, 1)))
	g.release()
}

func push(g *game, label string) {
	click(g, middle(g.table.button(slices.IndexFunc(buttons, func(b button) bool { return strings.HasPrefix(b.label, label) }))))
}

func drag(g *game, m klondike.Move) {
	if m.Card == 0 {
		click(g, corner(g, 0))
		return
	}
	g.press(corner(g, m.Card))
	g.move(image.Pt(-100, -100))
	g.tick()
	g.move(g.table.slots[slices.IndexFunc(g.table.slots, func(s slot) bool { return s.pile == m.To })].at.Add(image.Pt(9, 20)))
	g.release()
}

func await(g *game) { (<-g.answer)() }

func settle(g *game) {
	for g.table.glide(g.hand) {
	}
}

// checkTable holds the spots to the piles: a back for each face-down card, and every card in the window.
func checkTable(t *testing.T, g *game) {
	t.Helper()
	s, laid := g.State(), map[klondike.Pile]int{}
	for _, spot := range g.table.spots {
		i := laid[spot.pile]
		laid[spot.pile]++
		if want := s.View().At(spot.pile, i); i < s.FaceDown(spot.pile) && spot.face != 0 || i >= s.FaceDown(spot.pile) && spot.face != want {
			t.Fatalf("%v: card %d of %v is drawn as %v", s, i, spot.pile, spot.face)
		}
		if !g.table.cardAt(spot.at).In(image.Rectangle{Max: g.table.size}) {
			t.Fatalf("%v: %v lies outside the window", s, spot.id)
		}
	}
	if len(g.table.spots) != 52 {
		t.Fatalf("%v: %d cards are laid out", s, len(g.table.spots))
	}
}

func TestEveryPresetIsWonByDragsAndUndoneAndRedone(t *testing.T) {
	for _, v := range presets {
		g := winnable(t, v)
		for !g.State().Won() {
			if g.MoveCount() > 1000 {
				t.Fatalf("%v does not end", g.Start())
			}
			// The safe cards that go home by themselves change the rest of the win.
			before := g.MoveCount()
			for _, m := range must(klondike.Solve(t.Context(), g.State(), klondike.Limits{})).Moves {
				count := g.MoveCount()
				drag(g, m)
				checkTable(t, g)
				if record := g.Record(count); record.Move != m {
					t.Fatalf("%v: a drag of %v played %v, and said %q", g.State(), m, record.Move, g.message)
				}
				if g.MoveCount() > count+1 {
					break
				}
			}
			if g.MoveCount() == before {
				t.Fatalf("%v is no longer winnable", g.State())
			}
		}
		for g.CanUndo() {
			push(g, "Undo")
			checkTable(t, g)
		}
		for g.CanRedo() {
			push(g, "Redo")
		}
		if g.message != "You won!" {
			t.Errorf("%v ends with %q", v, g.message)
		}
	}
}

func TestAGameIsWonByClicksOnTheLitCard(t *testing.T) {
	// A click chooses the pile itself, and not always as the hint does, so not every deal is won.
	for seed := range 10 {
		g := dealt(t, klondike.Classic(), strconv.Itoa(seed))
		for g.goesOn() && !g.canFinish && g.MoveCount() < 300 {
			push(g, "Hint")
			await(g)
			lit, count := slices.IndexFunc(g.table.spots, g.isLit), g.MoveCount()
			if lit < 0 || !strings.HasPrefix(g.message, "Hint: ") {
				t.Fatalf("%v: %q lights up nothing", g.State(), g.message)
			}
			click(g, corner(g, g.hint.Card))
			if g.MoveCount() == count {
				t.Fatalf("%v: the click did nothing, and said %q", g.State(), g.message)
			}
		}
		if push(g, "Finish"); g.State().Won() {
			return
		}
	}
	t.Error("none of ten games was won")
}

func TestThePainterMakesNoPictureOfAFaceDownCard(t *testing.T) {
	g := dealt(t, klondike.DrawThree(), "42")
	onShow := g.State().View()
	for range 20 {
		drag(g, must(klondike.Advise(t.Context(), g.View(), klondike.Effort{})).Moves[0])
	}
	for g.PlayerMoveCount() > 0 {
		push(g, "Undo")
	}
	if g.View() == onShow {
		t.Fatal("the game remembers no card, so nothing could be given away")
	}
	g.painter.font = must(text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF)))
	g.Draw(ebiten.NewImage(480, 400))
	for c := range g.painter.pictures {
		if _, i := onShow.Find(c); c != 0 && i < 0 {
			t.Errorf("%v was drawn", c)
		}
	}
	if len(g.painter.pictures) < 8 {
		t.Errorf("only %d pictures were drawn", len(g.painter.pictures))
	}
}

func TestARefusalGivesItsReason(t *testing.T) {
	g := dealt(t, klondike.Classic(), "42")
	before := g.State()
	drag(g, klondike.Move{Card: before.Top(klondike.Column1), To: klondike.Column2})
	if g.State() != before || !strings.Contains(g.message, "cannot go on") {
		t.Errorf("the game says %q", g.message)
	}
}

func TestAnAnswerForAnEarlierPositionIsDropped(t *testing.T) {
	g := dealt(t, klondike.Classic(), "42")
	push(g, "Hint")
	late := g.answer
	late <- <-late // the search has ended, and its answer is waiting
	click(g, corner(g, 0))
	if g.tick(); g.hint != (klondike.Move{}) || g.message != "" {
		t.Errorf("after a draw, %v is lit up and the game says %q", g.hint, g.message)
	}
}

func TestANewDealCanBeWon(t *testing.T) {
	for _, v := range presets {
		g := dealt(t, v, "42")
		old := g.Start()
		push(g, "New")
		await(g)
		result := must(klondike.Solve(context.Background(), g.Start(), klondike.Limits{}))
		if g.Start() == old || g.Start().Variant() != v || result.Verdict != klondike.Winnable {
			t.Errorf("%v: the new deal %v is %v", v, g.Start(), result.Verdict)
		}
	}
}

func TestCardsGlideAndThenRest(t *testing.T) {
	g := dealt(t, klondike.Classic(), "42")
	settle(g)
	click(g, corner(g, 0))
	g.tick()
	top := g.State().Top(klondike.Waste)
	spot := corner(g, top).Sub(image.Pt(5, 2))
	if at := g.table.shownAt[top]; at == spot || at == g.table.slots[0].at {
		t.Errorf("after one frame the card is at %v, which is not on its way", at)
	}
	if settle(g); g.table.shownAt[top] != spot {
		t.Errorf("the card came to rest at %v, want %v", g.table.shownAt[top], spot)
	}
	g.needsPaint = false
	frame := func() {
		must(0, g.Update())
		g.Draw(nil) // which would panic if it drew
	}
	if allocations := testing.AllocsPerRun(10, frame); allocations > 0 {
		t.Errorf("a frame at rest allocates %v times", allocations)
	}
}

func BenchmarkUpdate(b *testing.B) {
	g := dealt(b, klondike.DrawThree(), "42")
	settle(g)
	b.ReportAllocs()
	for b.Loop() {
		must(0, g.Update())
	}
}

func BenchmarkLayOut(b *testing.B) {
	g := dealt(b, klondike.DrawThree(), "42")
	b.ReportAllocs()
	for b.Loop() {
		g.table.layOut(g.Game)
	}
}
