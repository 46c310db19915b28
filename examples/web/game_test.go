package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/web/table"
)

// Seed 42 shows TH 4D 7D AS 6H AD TS, and its third draw of three is 9H.
const seed42 = "variant=draw3&seed=42"

const (
	storedGame = `localStorage["klondike.game:` + seed42 + `"]`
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
	b.waitText("#record", "Classic: won 1 of 1, streak 1, best time ")
	b.screenshot("won")
	final := b.js(query("#parts tr:last-child td + td") + ".textContent")
	b.want(query("#score")+".textContent", final)

	// Neither a reload, nor a restart that is taken back, changes the result.
	took := b.js(query("#length") + ".textContent")
	b.reload()
	b.waitText("#parts", "Final score")
	b.click("#win-dialog .close")
	b.click("#restart")
	b.wantMoves("0")
	time.Sleep(1100 * time.Millisecond)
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
	b.waitText("#record", "Vegas: won 4 of 4, streak 4")

	// To leave a game unfinished ends the streak.
	for _, seed := range []string{"7", "8"} {
		b.open("variant=draw3-passes3&seed=" + seed)
		b.keys("d")
	}
	b.click("#more")
	b.waitText("#stats", "Vegas640")
	b.screenshot("more")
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

func TestReview(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1"))
	b.js(query("#autoplay") + ".click()")
	b.keys("dd")
	b.press("Review")
	b.waitText("#message", "Mistake 1 of 1. Move 2, a draw, left a chance of 0%. Better, with 100%: play the J♣ to its foundation.")
	b.want(query(".card.hinted")+".dataset.card", "JC")
	b.want(query(".played")+".className", "slot stock played")
	b.screenshot("review")
	b.wantMoves("2") // the game itself has not moved
	b.press("Close")
	b.wait(query(card("QC")))
	b.press("Review")
	b.press("Play from here")
	b.wantMoves("1")
	b.press("Play it")
	b.waitText("#said", "jack of clubs to its foundation")
}

func TestMouseKeyboardAndTouch(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.drag(card("7D"), card("TS"))
	b.waitText("#message", "7♦ cannot go on 10♠")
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
	b.waitText("#message", "A♦ cannot go on 10♥")
	b.keys("f")
	b.wantMoves("2")
	b.want("document.activeElement.ariaLabel", "ace of diamonds")

	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.open("variant=draw3-passes3&seed=42")
	b.touch(card("AD"))
	b.waitText("#moves", "2")
	b.touch(".stock")
	b.waitText("#moves", "3")
	b.touch(card("AC"), card("KD"), ".foundation")
	b.touch(".stock") // at once, while a browser would still hold back a click
	b.waitText("#moves", "5")
}

func TestADoubleClickPlaysOneCard(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(query("#autoplay") + ".click()")
	b.click(".stock")
	b.click(".stock") // quick taps there do count
	b.wantMoves("2")
	x, y := b.point(card("9H"))
	for _, motion := range []string{"reduce", "no-preference"} {
		for _, gap := range []time.Duration{60, 250} {
			b.motion(motion)
			time.Sleep(450 * time.Millisecond)
			// The events carry their own times, so a busy machine cannot stretch the gap.
			start := time.Now()
			for i, at := range []time.Time{start, start.Add(gap * time.Millisecond)} {
				time.Sleep(time.Until(at))
				for _, kind := range []input.MouseType{input.MousePressed, input.MouseReleased} {
					b.mouseAt(at, input.DispatchMouseEvent(kind, x, y).WithButton(input.Left).WithClickCount(int64(i+1)))
				}
			}
			b.wantMoves("3")
			b.want(query("#message")+".textContent", "")
			b.keys("u")
		}
	}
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
	b.js(`(f => { const again = document.getElementById("new"); again.click(); f.requestSubmit(); f.querySelector(".close").click(); again.click() })(` + query("#new-form") + ")")
	time.Sleep(1500 * time.Millisecond) // long enough for a deal
	b.want("location.hash", "#"+seed42)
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
	b.click(card("KC"))
	b.wait("document.getAnimations().length >= 52") // the celebration
	time.Sleep(time.Second)
	b.screenshot("celebration")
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

	// A new deal goes into the address, as text, and costs the old game nothing.
	const seed = `<img src=x onerror="document.title=1"> & ü`
	b.deal("draw1", "seed", seed)
	b.waitText("#title", "Classic")
	b.want(`new URLSearchParams(location.hash.slice(1)).get("seed")`, seed)
	b.want(`document.images.length`, "0")
	link, dealt := b.js("location.hash.slice(1)"), b.js(shownCards)
	b.js("history.back()")
	b.wait(shownCards + " == " + quoted(shown))
	b.keys("ru") // which makes it the game played last

	friend := newTab(t)
	friend.open(link)
	friend.want(shownCards, dealt)

	for link, want := range map[string]string{"variant=draw99&seed=1": "99", "deal=AS+KH": "2 cards", "seed=%zz": "garbled", "<b>": "one seed or one deal"} {
		b.open(link)
		b.waitText("#message", "That link cannot be opened")
		b.waitText("#message", want)
		b.want(shownCards, shown)
	}
	b.js(`location.hash = "nonsense"`)
	b.waitText("#message", "one seed or one deal")
	b.click(".stock")
	b.want(`location.hash`, "#"+seed42)
}

func TestNewDeals(t *testing.T) {
	b := newTab(t)
	b.open("") // a first visit
	b.want(`document.querySelectorAll(".card:not(.down)").length`, "7")
	presets := []klondike.Variant{klondike.Classic(), klondike.DrawThree(), klondike.Vegas(), klondike.Territory(), klondike.TerritoryReserve(), klondike.TerritoryNoStock()}
	for i, source := range []string{"hard", "daily", "winnable", "seed", "paste", "random"} {
		b.deal(presets[i].String(), source, "greenfelt:123")
		b.wait(fmt.Sprintf(`location.hash.startsWith("#variant=%v&") && !%s.open`, presets[i], query("#new-dialog")))
		if source == "daily" {
			b.wait(`location.hash.includes("` + time.Now().Format("2006-") + `")`)
		}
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
	b.waitText("#message", "Finish")
	b.click("#message button")
	b.waitText("#parts", "Final score")

	b.open(positionLink("draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0"))
	b.keys("dd")
	b.waitText("#message", "You are stuck. Move 2 lost it: a draw.")
	stopped := b.js(query("#time") + ".textContent")
	time.Sleep(1300 * time.Millisecond)
	b.want(query("#time")+".textContent", stopped)
	b.click("#message button")
	b.wantMoves("1")
	b.keys(kb.ArrowRight)
	b.want(query("#board")+".contains(document.activeElement)", "true")

	// The jack can never move, so no hidden card can be reached, but a king can go home.
	b.open(positionLink("draw3-passes3 -/-/-/TCQHQD:JC/-/-/- - KHKDQCKCKS 9CQSJHJD 2"))
	b.waitText("#message", "This game can no longer be won. You stand at −$52, and can play on for $5 more.")
	b.press("Play on")
	b.press("Play it")
	b.waitText("#message", "You stand at −$47.")

	b.open(positionLink("draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1"))
	b.waitText("#message", "This deal never could be won.")
}

func TestLateHintIsDropped(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(`["#hint", ".stock"].map(s => document.querySelector(s).click())`)
	time.Sleep(2 * time.Second) // long enough for an answer
	b.want(query("#message")+".textContent", "")
	b.click("#undo")
	b.click("#hint")
	b.waitText("#message", "A♠")
}

func TestEverythingFits(t *testing.T) {
	// The longest column that there can be has 22 cards.
	const longest = "faceup-nostock 4C6C8CTCQC/4S6S8STSQS/4D6D8DTDQD/5C7C9CJCKC/5H7H9HJHKH/5D7D9DJDKD/ACADAH2C2D2S3C3D3HKSQHJSTH9S8H7S6H5S4H3S2HAS - - - 0"
	b := newTab(t)
	for name, size := range map[string][2]int64{"phone": {360, 640}, "sideways": {640, 360}, "desktop": {1280, 720}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		links := map[string]string{"longest": positionLink(longest)}
		for _, preset := range table.Presets() {
			links[preset.Variant.String()] = "variant=" + preset.Variant.String() + "&seed=42"
		}
		for kind, link := range links {
			b.open(link)
			b.want("location.hash", "#"+link)
			b.keys("dh")
			b.wait(query("#message button"))
			b.screenshot(name + "-" + kind)
			b.want(`[...document.querySelectorAll(".card, nav button")].every(e => {
				const r = e.getBoundingClientRect(), frame = e.parentNode.getBoundingClientRect();
				return r.left >= 0 && r.right <= innerWidth && r.bottom <= Math.min(frame.bottom, innerHeight) && r.width >= (e.matches(".chip") ? 22 : 32)
			})`, "true")
		}
	}
}

func TestCardsKeepTheirSizeAndLongWordsCanBeRead(t *testing.T) {
	const (
		width   = `document.querySelector(".card").offsetWidth`
		longest = "draw1 -/-/-/-/-/-/2C3C4C5C6C7C:KSQHJSTH9S8H7S6H5S4H3S2H AC8C9CTCJCQCKCAS2S4S6S8STSQSAH3H5H7H9HJHKH - KD 0"
	)
	b := newTab(t)
	for _, size := range [][2]int64{{360, 640}, {1280, 720}, {640, 280}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.open(seed42)
		fresh := b.js(width)
		b.open(positionLink(longest))
		b.want(width, fresh)
		b.screenshot(fmt.Sprint("run-", size[0]))
	}
	b.open("deal=" + strings.Repeat("words+", 30))
	b.waitText("#message", "That link cannot be opened")
	b.screenshot("long-words")
	b.wantInSight("#message p", "#more")
}
