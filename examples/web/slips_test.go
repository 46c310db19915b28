package main

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// These tests make the slips of a real finger, and none may lose anything.

func TestADoubleClickPlaysOneCard(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(query("#autoplay") + ".click()")
	b.doubleClick(".stock") // quick taps there do count
	b.wantMoves("2")
	x, y := b.point(card("9H"))
	for _, motion := range []string{"reduce", "no-preference"} {
		for _, gap := range []time.Duration{60, 450} {
			b.motion(motion)
			b.clickAt(time.Second, x, y)
			b.clickAt(gap*time.Millisecond, x, y)
			b.wantMoves("3")
			b.want(query("#message p")+".textContent", "")
			b.keys("u")
		}
	}
}

func TestQuickAndSlippingTapsCount(t *testing.T) {
	b := newTab(t)
	b.bePhone()
	b.motion("no-preference")
	b.open(seed42)
	b.js(query("#autoplay") + ".click()")
	b.wait("document.getAnimations().length === 0")
	x, y := b.point(card("AS"))
	nextX, nextY := b.point(card("AD"))
	b.slip(time.Second, x, y, 15)
	b.clickAt(100*time.Millisecond, nextX, nextY)
	b.wantMoves("2")

	// The next card of the waste is tapped at once, beside the first.
	b.open(positionLink("draw3 KC/-/-/-/-/-/- TCJCQC - 9CKSKHKD 1"))
	b.keys("d")
	b.wait("document.getAnimations().length === 0")
	x, y = b.point(card("JC"))
	b.click(card("TC"))
	b.clickAt(100*time.Millisecond, x, y)
	b.wantMoves("3")
}

func TestTappingThroughTheStockDoesNotRedeal(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw3-passes3&seed=21")
	b.js(query("#autoplay") + ".click()")
	b.click(".stock")
	x, y := b.point(".stock")
	for range 12 {
		b.clickAt(200*time.Millisecond, x, y)
	}
	b.wantMoves("8")
	b.doubleClick(".stock") // after a pause it does, and draws nothing
	b.wantMoves("9")
}

func TestNoButtonIsPressedThroughAnother(t *testing.T) {
	b := newTab(t)
	b.bePhone()
	b.open(seed42)
	b.keys("d")
	b.more("#show-stats")
	// The answer is put exactly where the question was asked.
	b.js(`(r => ` + query("#ask-yes") + `.style = "position: fixed; left: " + r.x + "px; top: " + r.y + "px")(` + query("#reset") + `.getBoundingClientRect())`)
	b.doubleClick("#reset")
	x, y := b.point("#ask-yes")
	b.clickAt(400*time.Millisecond, x, y)
	b.want(query("#ask-dialog")+".open", "true")
	b.clickAt(time.Second, x, y)
	b.waitText("#stats", "Draw three00")

	// A finger that was down before a button came does not press it.
	b.reload()
	x, y = b.point(card("TH"))
	b.do(input.DispatchTouchEvent(input.TouchStart, []*input.TouchPoint{{X: x, Y: y + 200}}))
	b.js(`(window.lifted = new Promise(done => addEventListener("click", done, true)), ` + query("#new") + `.click(),
		` + query("#new-cancel") + `.style = "position: fixed; inset: 0")`)
	b.do(input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))
	b.js("lifted")
	b.want(query("#new-dialog")+".open", "true")
}

func TestALostVegasGameIsLedToItsLastDollar(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw3-passes3 -/-/-/TCQHQD:JC/-/-/- - KHKDQCKCKSQS 9CJSJHJD 2"))
	b.js(query("#autoplay") + ".click()")
	b.waitText("#message", "$10 more can be had")
	b.press("Play on")
	b.wait(button("Play it"))
	x, y := b.point("#way-on")
	for b.js(button("Play it")) != "undefined" {
		b.clickAt(time.Second, x, y)
		b.settle()
	}
	b.waitText("#message", "You stand at −$42, and there is no more to be had.")
	b.want(`getComputedStyle(`+query("#message .sum")+`).whiteSpace + `+query("#message .sum")+".textContent", "nowrap−$42")
	moves := b.text("#moves")
	b.clickAt(time.Second, x, y) // where there is now no button
	b.wantMoves(moves)
	b.want(query("dialog[open]"), "null")
}

func TestAnAbandonedTryIsOneTapAway(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("ddd")
	moves, shown := b.text("#moves"), b.js(shownCards)
	b.more("#restart")
	b.reload()
	b.keys("dud")
	other := b.text("#moves")
	b.reload()
	b.press("Earlier try")
	b.wantMoves(moves)
	b.want(shownCards, shown)
	b.press("Earlier try")
	b.wantMoves(other)
}

func TestAMarkAfterALinkIsLeftOff(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	shown := b.js(shownCards)
	for _, mark := range []string{").", ",", "."} {
		b.open(seed42 + mark)
		b.want(shownCards, shown)
	}
	b.press("Put it back")
	b.more("#share")
	_, link, _ := strings.Cut(b.js(query("#link")+".value"), "#")
	literal := b.js(shownCards)
	b.open(link)
	if b.want(shownCards, literal); literal == shown {
		t.Error("the full stop made no difference")
	}
}

func TestABookmarkOpensTheGamePlayedLast(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.want("location.href", b.server.URL+folder)
	b.deal("draw1", "seed", "7")
	b.waitText("#title", "Classic")
	b.want("location.href", b.server.URL+folder)
	b.open("")
	b.want(shownLink, "variant=draw1&seed=7")
}

func TestKeysThatAreHeldOrAstrayCostNothing(t *testing.T) {
	b := newTab(t)
	b.beforeLoad(`{ let calls = 0; const replace = history.replaceState.bind(history); // Safari allows 100 in ten seconds
		history.replaceState = (...to) => { if (++calls > 1) throw new DOMException("too many", "SecurityError"); replace(...to) } }`)
	b.open(seed42)
	b.js(query("#autoplay") + ".click()")
	for i := range 12 {
		b.do(input.DispatchKeyEvent(input.KeyDown).WithKey("d").WithAutoRepeat(i > 0))
	}
	b.wantMoves("8")
	b.keys("v")
	b.wait("!" + query("#review-panel") + ".hidden")
	b.keys("d")
	b.wantMoves("8")
	b.keys(kb.Escape + "h")
	b.wait(button("Play it"))
	b.js(button("Play it") + ".focus()")
	b.keys(kb.Enter)
	b.wantMoves("9")
	b.want("document.activeElement.id", "hint")
}

func TestATapThatPlaysNothingSaysWhyAndKeepsTheButtons(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(`[...document.querySelectorAll(".card.down")].sort((p, q) => q.getBoundingClientRect().y - p.getBoundingClientRect().y)[0].id = "buried"`)
	x, y := b.point("#buried")
	b.clickAt(time.Second, x, y-5)
	b.waitText("#message", "That card is face down.")

	b.open(positionLink("draw1 KC/-/-/-/-/-/- - - QCKSKHKD 0"))
	b.click(card("KC"))
	b.wait(query("#win-dialog") + ".open")
	b.keys(kb.Escape)
	b.click(card("KD"))
	b.wait("!" + query("#message p") + `.textContent.includes("You won")`)
	b.wait(button("Score"))
}

func TestTheKeyboardKeepsItsPlace(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(query("#autoplay") + ".click()")
	b.keys("d")
	b.js(query(".stock") + ".focus()")
	b.keys("v")
	b.waitText("#outlook", "won from here")
	b.keys(kb.Escape)
	b.want("document.activeElement.className", "slot stock")

	b.open(positionLink("draw1 KH/KC:QS/-/-/-/-/- KS KD QCJSQHQD 0"))
	b.js(query(card("QS")) + ".focus()")
	for i := range 4 {
		b.do(input.DispatchKeyEvent(input.KeyDown).WithKey("Enter").WithText("\r").WithWindowsVirtualKeyCode(13).WithAutoRepeat(i > 0))
	}
	b.wantMoves("1")
}

func TestABadLinkInAnOpenTabKeepsTheGame(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(`location.hash = "variant=nonsense&seed=1"`)
	b.waitText("#message", "Your game is still on the table.")
	b.waitText("#title", "Draw three")
}
