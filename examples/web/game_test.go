package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/klondike/klondike"
)

// Seed 42 shows TH 4D 7D AS 6H AD TS, and its third draw of three is 9H.
const seed42 = "variant=draw3&seed=42"

const (
	storedGame = `localStorage["klondike.game:` + seed42 + `"]`
	shownLink  = `(history.state?.link ?? location.hash.slice(1))`
	shownCards = `[...document.querySelectorAll(".card:not(.down)")].map(c => c.dataset.card).sort()`
)

func positionLink(position string) string {
	variant, _, _ := strings.Cut(position, " ")
	return "variant=" + variant + "&deal=" + url.QueryEscape(position)
}

// followHints plays hints, and goes back when the game is lost, until it is won or
// has had some hints. It runs in the page, which is several times as quick.
func (b *tab) followHints(most int) (wentBack string) {
	b.t.Helper()
	return b.js(fmt.Sprintf(`(async () => {
		const won = () => %s.open, next = () => %s ?? %s ?? %s;
		let wentBack = 0;
		for (let hints = 0; hints < %d; hints++) {
			%s.click();
			for (const asked = Date.now(); !won() && !next(); await new Promise(resolve => setTimeout(resolve, 1))) {
				if (Date.now() - asked > 30_000) throw new Error("there is no hint, but " + %s.innerText);
			}
			if (won()) break;
			if (next().textContent === "Go back") wentBack++;
			if (next().textContent === "Play it" && !%s) throw new Error("a hint points at nothing");
			next().click();
		}
		return wentBack;
	})()`, query("#win-dialog"), button("Go back"), button("Play it"), button("Finish"), most, query("#hint"), query("footer"), query(".hinted")))
}

// followHintsUntilLost stops where the page offers the way back.
func (b *tab) followHintsUntilLost() {
	b.t.Helper()
	for {
		b.js(query("#hint") + ".click()")
		b.wait(button("Go back") + " ?? " + button("Play it"))
		if b.js(button("Go back")) != "undefined" {
			return
		}
		b.js(button("Play it") + ".click()")
	}
}

func TestGameIsWonOnHints(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw1&seed=2")
	b.followHints(46)
	b.click("#hint")
	b.waitText("#message", "Chance of a win")
	b.screenshot("desktop")
	b.followHints(600)
	b.waitText("#parts", "Cards to the foundations5")
	b.waitText("#par", "Par is 1")
	b.waitText("#length", b.js(query("#moves")+".textContent")+" moves")
	b.waitText("#record", "Classic: won 1 of 1 (100%), 1 in a row, best time ")
	b.screenshot("won")
	final := b.js(query("#parts tr:last-child td + td") + ".textContent")
	b.want(query("#score")+".textContent", final)

	// Neither a reload, nor a restart that is taken back, changes the result.
	took := b.js(query("#length") + ".textContent")
	b.reload()
	b.waitText("#parts", "Final score")
	b.click("#win-dialog .close")
	b.more("#restart")
	b.wantMoves("0")
	b.passTime(5)
	b.press("Take it back")
	b.want(query("#length")+".textContent", took)
	b.want(query("#score")+".textContent", final)
	b.waitText("#record", "won 1 of 1")

	for _, size := range [][2]int64{{640, 360}, {640, 280}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.reload()
		b.waitText("#par", "Par is")
		b.screenshot(fmt.Sprint("won-", size[1]))
		b.wantInSight("#win-title", "#again")
	}
}

func (b *tab) wantInSight(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.want(`(e => { const r = e.getBoundingClientRect(); return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + 2)) })(`+query(selector)+")", "true")
	}
}

func TestGoingBackAndHintsWinInTheEnd(t *testing.T) {
	b, retried := newTab(t), 0
	for _, seed := range []string{"1", "2", "5", "6"} {
		b.open("variant=draw3-passes3&seed=" + seed)
		if b.followHints(2000) != "0" {
			retried++
		}
		b.waitText("#parts", "Final score$208")
	}
	if retried == 0 {
		t.Error("no deal was lost at first")
	}
	b.waitText("#record", "Vegas: won 4 of 4 (100%), 4 in a row")
	b.waitText("#record", "Your bank is $832.")
}

func TestSeenCardsAreMarked(t *testing.T) {
	const marked = `[...document.querySelectorAll(".down:has(.mark)")].map(c => c.dataset.seen).sort()`
	b := newTab(t)
	b.open(seed42)
	b.want(marked, "")
	b.click(card("AS"))
	b.js(query("#autoplay") + ".click()")
	b.keys("ud") // which replaces the moves that showed them
	b.reload()
	b.want(marked, "8H,KD")
	b.screenshot("seen")
}

func TestMouseKeyboardAndTouch(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.drag(card("7D"), card("TS"))
	b.waitText("#message", "The 7♦ cannot go on the 10♠: it needs a black 8.")
	b.wantMoves("0")
	b.drag(card("AS"), ".foundation") // any foundation will do
	b.wantMoves("2")                  // autoplay takes the other ace
	b.waitText("#said", "ace of spades to its foundation, turned up the king of diamonds")
	b.click(".stock")
	b.click(card("AC"))
	b.click(".stock")
	b.wantMoves("5")
	b.drag(card("9H"), card("TS"))
	b.wantMoves("6")
	b.want(query(card("9H"))+".ariaLabel", "9 of hearts")

	b.open("variant=draw1&seed=42")
	b.keys(kb.ArrowDown + kb.Enter) // the stock, with no Tab first
	b.wantMoves("3")
	b.keys("u" + kb.ArrowLeft + kb.ArrowLeft)
	b.want("document.activeElement.ariaLabel", "ace of diamonds")
	b.keys("1")
	b.waitText("#message", "A♦ cannot go on the 10♥")
	b.keys("f")
	b.wantMoves("2")
	b.want("document.activeElement.ariaLabel", "ace of diamonds")

	b.bePhone()
	b.open("variant=draw3-passes3&seed=42")
	b.touch(card("AD"))
	b.waitText("#moves", "2")
	b.touch(".stock")
	b.waitText("#moves", "3")
	b.touch(card("AC"), card("KD"), ".foundation")
	b.touch(".stock") // at once, while a browser would still hold back a click
	b.waitText("#moves", "5")
}

func TestHintIsPlayedByItsCardAndNotByItsButton(t *testing.T) {
	b := newTab(t)
	// A tap would send the queen home, where she could never take the jack.
	b.open(positionLink("draw1-locked KC/-/TCJC:QH/-/-/-/- - QCKH 9CKSJHKD 1"))
	b.js(query("#autoplay") + ".click()")
	b.wait(query(card("QH")))
	for range 2 {
		b.click("#hint")
		b.wait(button("Play it"))
		b.wantMoves("0")
	}
	b.waitText("#message", "Move the Q♥ to column 1")
	b.click(card("QH"))
	b.waitText("#said", "queen of hearts to column 1")
}

func TestKeysInTheReserveAndDuringADrag(t *testing.T) {
	b := newTab(t)
	b.open("variant=faceup-reserve&seed=42")
	const spot = `(r => r.x + "," + r.y)(document.activeElement.getBoundingClientRect())`
	b.js(query(card("3D")) + ".focus()")
	x, y, _ := strings.Cut(b.js(spot), ",")
	b.keys(kb.ArrowDown)
	if belowX, belowY, _ := strings.Cut(b.js(spot), ","); belowX != x || belowY == y {
		t.Errorf("down from %s,%s leads to %s,%s", x, y, belowX, belowY)
	}
	b.keys(kb.ArrowUp)
	b.want("document.activeElement.dataset.card", "3D")
	b.want(`[...document.querySelectorAll(".slot small")].map(s => s.textContent)`, "Reserve: play any card,1,2,3,4,5,6,7")

	b.open(seed42)
	b.click(card("AS"))
	fromX, fromY := b.point(card("KD"))
	mouse := func(kind input.MouseType, dx float64) chromedp.Action {
		return input.DispatchMouseEvent(kind, fromX+dx, fromY+30).WithButton(input.Left).WithClickCount(1)
	}
	b.do(mouse(input.MousePressed, 0), mouse(input.MouseMoved, 150))
	b.wait(query(".held"))
	b.keys("u")
	b.do(mouse(input.MouseReleased, 150))
	b.want(query(".held")+" ?? "+query("footer")+`.innerText.includes("card")`, "false")
	b.wantMoves("0")
}

func TestACancelledDealIsNotDealt(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.wait(`/^(Easy|Medium|Hard|Expert)$/.test(` + query("#title small") + ".textContent)")
	b.js(`(f => { const again = document.getElementById("new"); again.click(); f.requestSubmit(); f.querySelector("#new-cancel").click(); again.click() })(` + query("#new-form") + ")")
	b.settle()
	b.want(shownLink, seed42)
	b.want(query("#new-dialog")+".open", "true")
	b.waitText("#presets", "Each redeal costs 100 points")
}

func TestMovesAreAnimatedUnlessMotionIsReduced(t *testing.T) {
	const undoAndCount = `(document.getElementById("undo").click(), document.getAnimations().length > 0)`
	b := newTab(t)
	b.open(seed42)
	start := b.js(shownCards)
	b.click(card("AS"))
	b.want(undoAndCount, "false")
	b.click("#redo")
	b.motion("no-preference")
	b.want(undoAndCount, "true")
	b.wait(shownCards + " == " + quoted(start))

	b.open(positionLink("draw1 KC/-/-/-/-/-/- - - QCKSKHKD 0"))
	b.wait("document.getAnimations().length === 0") // the cards are dealt
	b.click(card("KC"))
	b.wait("document.getAnimations().length >= 52") // the celebration
	b.wait(query("#win-dialog") + ".open")
}

func TestReloadAndLinks(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.click(".stock")
	b.click(".stock")
	b.click("#undo")
	shown := b.js(shownCards)
	b.reload()
	b.want(shownCards, shown)
	b.want(query("#redo")+".ariaDisabled", "false")

	// A new deal is taken as text, and costs the old game nothing.
	const seed = `<img src=x onerror="document.title=1"> & ü`
	b.deal("draw1", "seed", seed)
	b.waitText("#title", "Classic")
	b.want(`new URLSearchParams(`+shownLink+`).get("seed")`, seed)
	b.want(`document.images.length`, "0")
	link, dealt := b.js(shownLink), b.js(shownCards)
	b.js("history.back()")
	b.wait(shownCards + " == " + quoted(shown))
	b.keys("ru") // which makes it the game played last

	friend := newTab(t)
	friend.open(link)
	friend.want(shownCards, dealt)

	for link, want := range map[string]string{"variant=draw99&seed=1": "99", "deal=AS+KH": "2 cards", "seed=%zz": "garbled", "<b>": "exactly one deal"} {
		b.open(link)
		b.waitText("#message", "That link cannot be opened")
		b.waitText("#message", want)
		b.want(shownCards, shown)
	}
	b.js(`location.hash = "nonsense"`)
	b.waitText("#message", "exactly one deal")
	b.click(".stock")
	b.want(shownLink, seed42)
}

func TestNewDeals(t *testing.T) {
	b := newTab(t)
	b.open("") // a first visit
	b.want(`document.querySelectorAll(".card:not(.down)").length`, "7")
	presets := []klondike.Variant{klondike.Classic(), klondike.DrawThree(), klondike.Vegas(), klondike.Territory(), klondike.TerritoryReserve(), klondike.TerritoryNoStock()}
	for i, source := range []string{"hard", "expert", "winnable", "seed", "paste", "random"} {
		b.deal(presets[i].String(), source, "greenfelt:123")
		b.wait(fmt.Sprintf(`%s.startsWith("variant=%v&") && !%s.open`, shownLink, presets[i], query("#new-dialog")))
		b.waitText("#title small", map[string]string{"hard": "Hard", "random": "Luck of the draw"}[source])
	}
	b.deal("draw1", "paste", "greenfelt:-1")
	b.waitText("#new-status", "range")
	b.screenshot("new")
}

func TestStuckGames(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw1-passes1-locked KC/-/-/-/-/-/- JCQC - TCKSKHKD 0"))
	b.js(query("#autoplay") + ".click()")
	b.keys("dd")
	b.wantMoves("2")
	b.press("Finish")
	b.waitText("#parts", "Final score")

	b.open(positionLink("draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0"))
	b.keys("dd")
	b.waitText("#message", "You are stuck. Move 2, a draw, lost the game.")
	b.passTime(600)
	b.waitText("#time", "0:0")
	b.press("Go back")
	b.wantMoves("1")
	b.keys(kb.ArrowRight)
	b.want(query("#board")+".contains(document.activeElement)", "true")

	// The jack can never move, so no hidden card can be reached, but a king can go home.
	b.open(positionLink("draw3-passes3 -/-/-/TCQHQD:JC/-/-/- - KHKDQCKCKS 9CQSJHJD 2"))
	b.waitText("#message", "You stand at −$52, and $5 more can be had.")
	b.press("Play on")
	b.press("Play it")
	b.waitText("#message", "You stand at −$47, and there is no more to be had.")

	b.open(positionLink("draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1"))
	b.waitText("#message", "This deal never could be won.")
}

func TestLateHintIsDropped(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(`["#hint", ".stock"].map(s => document.querySelector(s).click())`)
	b.settle()
	b.want(query("#message p")+".textContent", "")
	b.click("#undo")
	b.click("#hint")
	b.waitText("#message", "A♠")
}
