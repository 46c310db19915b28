package main

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/klondike/klondike"
)

// checkTable wants every card between the toolbar and the footer, and every rank in a column on show.
func checkTable(p player) {
	p.t.Helper()
	t := &p.table
	area := image.Rect(0, t.em(toolbarHeight), t.size.X, t.size.Y-t.em(footerHeight))
	for i, c := range t.cards {
		if !t.cardAt(c.at).In(area) {
			p.t.Fatalf("%v: %+v lies outside %v", p.State(), c, area)
		}
		if !c.Pile.IsColumn() || c.Index == 0 || t.cards[i-1].Face == 0 {
			continue
		}
		const legible = 10 // pixels
		if strip := c.at.Y - t.cards[i-1].at.Y; strip < legible || strip < t.px(tightestStep)-1 {
			p.t.Fatalf("%v: only %d pixels of %v show", p.State(), strip, t.cards[i-1].Face)
		}
	}
}

func TestEveryPresetIsWonByTouchAndUndoneAndRedone(t *testing.T) {
	for _, preset := range presets {
		_, seed, err := klondike.DealWinnable(t.Context(), preset.variant, "16")
		p := dealt(t, preset.variant, must(seed, err))
		p.with = finger
		for !p.canFinish() && !p.State().Won() {
			win := must(klondike.Solve(t.Context(), p.State(), klondike.Limits{})).Moves
			if len(win) == 0 || p.MoveCount() > 1000 {
				t.Fatalf("%v does not end", p.State())
			}
			for _, m := range win {
				count := p.MoveCount()
				p.make(m)
				checkTable(p)
				if played := p.Record(count).Move; played != m {
					t.Fatalf("%v: a drag of %v played %v, and said %q", p.State(), m, played, p.message)
				}
				if p.MoveCount() > count+1 { // the safe cards that went home change the rest of the win
					break
				}
			}
		}
		if p.canFinish() {
			p.push("Finish")
		}
		for p.CanUndo() {
			p.push("Undo")
			checkTable(p)
		}
		for p.CanRedo() {
			p.push("Redo")
		}
		if p.message != "You won!" {
			t.Errorf("%v ends with %q", preset.name, p.message)
		}
	}
}

func TestTheLongestColumnsCanBeRead(t *testing.T) {
	const run = "KSQHJSTH9S8H7S6H5S4H3S2HAS"
	for _, position := range []string{
		"faceup-nostock 2S4S6S8STSQSAH3H5H" + run + "/7H9HJHKH/-/-/-/-/- - - KCKD 0",
		"draw1-faceup 2S4S6S8STSQS" + run + "/-/-/-/-/-/- AH3H5H7H9HJHKH - KCKD 0",
	} {
		checkTable(setUp(t, position))
	}
}

func TestAGameIsWonByClicksOnWhatIsLit(t *testing.T) {
	p, followed := dealt(t, klondike.DrawThree(), "1"), 0
	for p.goesOn() && p.MoveCount() < 400 {
		if len(p.hint) == 0 {
			p.push("Hint")
		} else {
			followed++
		}
		lit, count := p.litMove(), p.MoveCount()
		if lit.Card == 0 {
			p.click(middle(p.table.target(lit)))
		} else {
			p.click(p.corner(lit.Card))
		}
		if played := p.Record(count).Move; played != lit {
			t.Fatalf("%v: %v was lit, and the click played %v", p.State(), lit, played)
		}
	}
	if !p.State().Won() || followed == 0 {
		t.Errorf("the game ends at %v, and %d hints stayed lit", p.State(), followed)
	}
}

func TestAHintSaysWhenTheGameIsLost(t *testing.T) {
	told := map[bool]int{}
	for seed := range 40 {
		p := dealt(t, klondike.TerritoryReserve(), strconv.Itoa(seed))
		p.push("Hint")
		lost := must(klondike.Solve(t.Context(), p.State(), klondike.Limits{})).Verdict == klondike.Unwinnable
		if p.goesOn() {
			told[lost]++
		}
		if p.goesOn() && lost != strings.Contains(p.message, "can no longer be won") {
			t.Errorf("%v: the game says %q", p.State(), p.message)
		}
	}
	if told[true] == 0 || told[false] == 0 {
		t.Errorf("%d games were lost and %d were not; want some of each", told[true], told[false])
	}
}

func TestADoubleClickIsOneMove(t *testing.T) {
	for _, with := range []contactID{mouse, finger} {
		p := dealt(t, klondike.Classic(), "6")
		p.with = with
		four := klondike.NewCard(4, klondike.Hearts)
		p.doubleClick(p.corner(four))
		if p.PlayerMoveCount() != 1 || p.View().Top(p.Moves()[p.MoveCount()-1].From) != klondike.NewCard(6, klondike.Hearts) {
			t.Errorf("a double click on the 4♥ played %v", p.Moves())
		}
		if p.click(p.corner(klondike.NewCard(6, klondike.Hearts))); p.PlayerMoveCount() != 2 {
			t.Errorf("a later click on the 6♥ left the moves at %v", p.Moves())
		}
	}

	p := setUp(t, "draw3-locked KC/KS/-/-/-/-/- KHKDQCQS QHQD JCJSJHJD 0")
	if p.doubleClick(p.corner(p.View().Top(klondike.Waste)).Add(image.Pt(1, 9))); p.PlayerMoveCount() != 1 {
		t.Errorf("a double click on the waste played %v", p.Moves())
	}
	p = dealt(t, klondike.DrawThree(), "42")
	if p.doubleClick(p.stock()); p.PlayerMoveCount() != 2 {
		t.Errorf("a double click on the stock played %v", p.Moves())
	}
}

func TestAShakyClickIsAClickButADragThatComesBackIsNot(t *testing.T) {
	p := dealt(t, klondike.Classic(), "6")
	at := p.corner(klondike.NewCard(4, klondike.Hearts))
	if p.stroke(at, at.Add(image.Pt(0, 90)), at); p.PlayerMoveCount() != 0 {
		t.Errorf("a drag that came back played %v", p.Moves())
	}
	if p.stroke(at, at.Add(image.Pt(10, 10))); p.PlayerMoveCount() != 1 {
		t.Errorf("a shaky click played %v", p.Moves())
	}
}

func TestASecondFingerIsIgnored(t *testing.T) {
	p := dealt(t, klondike.Classic(), "6")
	at, other := p.corner(klondike.NewCard(4, klondike.Hearts)), contactID{touch: 8}
	p.frame(contact{finger, at, true})
	p.frame(contact{finger, at, false}, contact{other, p.stock(), true})
	p.frame(contact{other, p.stock(), false})
	if p.frame(); p.PlayerMoveCount() != 1 || p.View().Len(klondike.Waste) > 0 {
		t.Errorf("two fingers played %v", p.Moves())
	}
}

func TestADragLiftsTheRunAndNothingElse(t *testing.T) {
	p := setUp(t, "draw1 KSQHJS/KC/KHQS/KDQC/-/-/- QD - JCTSJHJD 0")
	for pressed, want := range map[string]string{"QH": "QH JS", "JH": "JH"} {
		at := p.corner(must(klondike.ParseCard(pressed)))
		p.frame(contact{mouse, at, true})
		var lifted []string
		for _, c := range p.table.cards {
			if c.layer == held {
				lifted = append(lifted, c.Face.String())
			}
		}
		if got := strings.Join(lifted, " "); got != want {
			t.Errorf("a drag of %s lifts %s, want %s", pressed, got, want)
		}
		p.frame(contact{mouse, image.Pt(-100, -100), false})
		p.frame()
	}
}

func TestAutomaticMovesAreShownInTurnButInputDoesNotWait(t *testing.T) {
	p := setUp(t, "draw1 KCQH/KSQD/KHQC/KDQS/-/-/- - - JCJSJHJD 0")
	p.stroke(p.button("Finish"))
	var shown []int
	for p.shown < 4 {
		shown = append(shown, p.shown)
		p.frame()
	}
	if got := slices.Compact(shown); !slices.Equal(got, []int{1, 2, 3}) || !p.State().Won() {
		t.Errorf("the table showed the moves %v of %v", got, p.Moves())
	}
	// On the table the K♦ still lies in its column, but the finish has sent it home.
	if p.stroke(p.corner(klondike.NewCard(klondike.King, klondike.Diamonds))); p.shown != 8 || p.message != "You won!" {
		t.Errorf("after a click, %d moves are on show, and the game says %q", p.shown, p.message)
	}
}

func TestKeys(t *testing.T) {
	p := dealt(t, klondike.DrawThree(), "42")
	before := p.State()
	p.click(p.stock())
	after := p.State()
	for _, redo := range []func(){
		func() { p.pressKey('E') },
		func() { p.shortcut("Y", false) },
		func() { p.shortcut("Z", true) },
	} {
		p.shortcut("Z", false)
		p.wantState(before)
		redo()
		p.wantState(after)
	}
	p.pressKey('U')
	p.wantState(before)
}

func TestTheEmptyStockSaysWhetherAPassIsLeft(t *testing.T) {
	for position, want := range map[string]string{
		"draw3 -/-/-/-/-/-/- - KCKS QCQSKHKD 1":         "Redeal",
		"draw3-passes3 -/-/-/-/-/-/- - KCKS QCQSKHKD 1": "Redeal\n1 left",
		"draw3-passes3 -/-/-/-/-/-/- - KCKS QCQSKHKD 2": "No\npass\nleft",
		"draw3 KC/KS/-/-/-/-/- - - QCQSKHKD 0":          "Empty",
	} {
		if got := stockMark(must(klondike.ParseView(position))); got != want {
			t.Errorf("%s: got %q, want %q", position, got, want)
		}
	}
}

func TestThePainterMakesNoPictureOfAFaceDownCard(t *testing.T) {
	p := dealt(t, klondike.DrawThree(), "42")
	onShow := p.State().View()
	p.advance(20)
	for p.PlayerMoveCount() > 0 {
		p.push("Undo")
	}
	if p.View() == onShow {
		t.Fatal("the game remembers no card, so nothing could be given away")
	}
	p.Draw(ebiten.NewImage(smallestWindow.X, smallestWindow.Y))
	for c := range p.painter.pictures {
		if _, i := onShow.Find(c); c != 0 && i < 0 {
			t.Errorf("%v was drawn", c)
		}
	}
	if len(p.painter.pictures) < 8 {
		t.Errorf("only %d pictures were drawn", len(p.painter.pictures))
	}
}

func TestARefusalGivesItsReason(t *testing.T) {
	p := dealt(t, klondike.Classic(), "42")
	before := p.State()
	p.make(klondike.Move{Card: before.Top(klondike.Column1), To: klondike.Column2})
	if p.wantState(before); p.message != "The 10♥ cannot go on the 4♦." {
		t.Errorf("the game says %q", p.message)
	}
}

func TestAnAnswerForAnEarlierPositionIsDropped(t *testing.T) {
	p := dealt(t, klondike.Classic(), "42")
	p.askForHint()
	late := p.answer
	late <- <-late // the search has ended, and its answer is waiting
	if p.click(p.stock()); p.hint != nil || p.message != "" {
		t.Errorf("after a draw, %v is lit up and the game says %q", p.hint, p.message)
	}
}

func TestTheMenuDealsAWinnableGameOfEachPreset(t *testing.T) {
	p := dealt(t, klondike.Classic(), "42")
	for _, preset := range presets {
		p.push("Games")
		p.push(preset.name)
		result := must(klondike.Solve(t.Context(), p.Start(), klondike.Limits{}))
		if p.menu != nil || p.Start().Variant() != preset.variant || result.Verdict != klondike.Winnable {
			t.Errorf("%v: the new deal %v is %v", preset.name, p.Start(), result.Verdict)
		}
	}
}

func TestCardsGlideAndThenRest(t *testing.T) {
	p := dealt(t, klondike.Classic(), "42")
	p.stroke(p.stock())
	drawn := p.table.cardUnder(p.corner(p.State().Top(klondike.Waste)))
	if at := p.table.shownAt[drawn.ID]; at == drawn.at || at == p.table.slots[0].at {
		t.Errorf("after two frames the card is at %v, which is not on its way", at)
	}
	if p.rest(); p.table.shownAt[drawn.ID] != drawn.at {
		t.Errorf("the card came to rest at %v, want %v", p.table.shownAt[drawn.ID], drawn.at)
	}
	p.needsPaint = false
	frame := func() {
		must(0, p.Update())
		p.Draw(nil) // which would panic if it drew
	}
	if allocations := testing.AllocsPerRun(10, frame); allocations > 0 {
		t.Errorf("a frame at rest allocates %v times", allocations)
	}
}

func BenchmarkUpdate(b *testing.B) {
	p := dealt(b, klondike.DrawThree(), "42")
	b.ReportAllocs()
	for b.Loop() {
		must(0, p.Update())
	}
}
