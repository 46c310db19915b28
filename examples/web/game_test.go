package main

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/klondike/klondike"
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

func TestGameIsWonOnHints(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw1&seed=2")
	for hints := 0; b.js(query("#win-dialog")+".open") == "false"; hints++ {
		b.click("#hint")
		b.waitText("#message", "Chance of a win")
		if b.js(query(".hinted")) == "null" || hints > 300 {
			t.Fatalf("hint %d points at nothing, or is one too many", hints)
		}
		if hints == 46 {
			b.screenshot("desktop")
		}
		b.click("#message button")
	}
	b.waitText("#parts", "Cards to the foundations520")
	b.waitText("#par", "Par is 1")
	b.screenshot("won")
	b.reload()
	b.waitText("#parts", "Final score")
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
	b.keys(kb.Tab + kb.Enter) // the stock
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
	b.waitText("#moves", "4")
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
			b.waitText("#title", time.Now().Format("2006-"))
		}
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
	b.waitText("#message", "You are stuck. It could still be won 1 move ago.")
	b.click("#message button")
	b.wantMoves("1")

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

func TestClockStopsWhileHidden(t *testing.T) {
	setHidden := func(hidden bool) string {
		return fmt.Sprintf(`(Object.defineProperty(document, "hidden", {value: %v, configurable: true}), document.dispatchEvent(new Event("visibilitychange")))`, hidden)
	}
	const seconds = "JSON.parse(" + storedGame + ").seconds"
	b := newTab(t)
	b.open(seed42)
	b.click(".stock")
	b.wait(query("#time") + `.textContent != "0:00"`)
	b.js(setHidden(true))
	stopped := b.js(seconds)
	time.Sleep(100 * time.Millisecond)
	b.js(setHidden(true))
	b.want(seconds, stopped)
	b.js(setHidden(false))
	b.reload()
	b.want(seconds+" > "+stopped, "true")
}

func TestSavesAreNeverOverwrittenUnasked(t *testing.T) {
	b := newTab(t)
	for stored, want := range map[string]string{
		`{"game":"{\"version\":2}","seconds":1,"when":1}`: "newer",
		`{"game":"{\"version\":1,","seconds":1,"when":1}`: "cannot be opened",
		`{"game":`: "damaged",
		`null`:     "damaged",
	} {
		b.open("seed=other")
		b.js(storedGame + " = " + quoted(stored))
		b.open(seed42)
		b.waitText("#problem", want)
		b.click(".stock")
		b.wantMoves("3")
		b.reload()
		b.want(storedGame, stored)
	}
	b.click("#problem button")
	b.want(storedGame+`.includes("draw3 TH/")`, "true")
	b.want(query("#problem")+".hidden", "true")

	other := b.another()
	other.open(seed42)
	other.click(".stock")
	b.wait(storedGame + `.includes('[\\"draw')`) // storage takes a moment to reach another tab
	b.js(query(card("AS")) + ".click()")
	b.waitText("#problem", "Another tab")
	b.want(storedGame+`.includes('[\\"draw')`, "true")
}

func TestFullOrBlockedStorage(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.js(`(() => { for (let size = 1 << 23, i = 0; size >= 1;) try { localStorage["klondike.game:seed=" + i++] = "x".repeat(size) } catch { size >>= 1 } })()`)
	b.keys("ddd")
	b.waitText("#problem", "storage is full")
	b.click("#problem button")
	b.want("localStorage.length", "1")

	b.beforeLoad(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError") } })`)
	b.open("")
	b.waitText("#problem", "storage is blocked")
	b.click(".stock")
	b.want(query("#undo")+".ariaDisabled", "false")
}

func TestOffline(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.wait("navigator.serviceWorker.controller")
	b.server.Close()
	b.reload()
	b.click("#hint")
	b.waitText("#message", "Chance of a win")
}

func TestEverythingFits(t *testing.T) {
	// The longest column that there can be has 22 cards.
	const longest = "faceup-nostock 4C6C8CTCQC/4S6S8STSQS/4D6D8DTDQD/5C7C9CJCKC/5H7H9HJHKH/5D7D9DJDKD/ACADAH2C2D2S3C3D3HKSQHJSTH9S8H7S6H5S4H3S2HAS - - - 0"
	b := newTab(t)
	for name, size := range map[string][2]int64{"phone": {360, 640}, "sideways": {640, 360}, "desktop": {1280, 720}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		for kind, link := range map[string]string{"draw3": seed42, "reserve": "variant=faceup-reserve&seed=42", "longest": positionLink(longest)} {
			b.open(link)
			b.want("location.hash", "#"+link)
			b.keys("dh")
			b.wait(query("#message button") + ".textContent")
			b.screenshot(name + "-" + kind)
			b.want(`[...document.querySelectorAll(".card, nav button")].every(e => {
				const r = e.getBoundingClientRect(), frame = e.parentNode.getBoundingClientRect();
				return r.left >= 0 && r.right <= innerWidth && r.bottom <= Math.min(frame.bottom, innerHeight) && r.width >= 32
			})`, "true")
		}
	}
}
