package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp/kb"
)

const savedGames = `Object.keys(localStorage).filter(key => key.startsWith("klondike.game:")).length`

func setHidden(hidden bool) string {
	return fmt.Sprintf(`(Object.defineProperty(document, "hidden", {value: %v, configurable: true}), document.dispatchEvent(new Event("visibilitychange")))`, hidden)
}

func TestClockStopsWhileHidden(t *testing.T) {
	const seconds = "JSON.parse(" + storedGame + ").seconds"
	b := newTab(t)
	b.open(seed42)
	b.click(".stock")
	b.wait(query("#time") + `.textContent != "0:00"`)
	b.js(setHidden(true))
	stopped := b.js(seconds)
	b.passTime(60)
	b.js(setHidden(true))
	b.want(seconds, stopped)
	b.js(setHidden(false))
	b.reload()
	b.want(seconds+" > "+stopped, "true")
}

func TestSavesAreNeverOverwrittenUnasked(t *testing.T) {
	b := newTab(t)
	for stored, want := range map[string]string{
		`{"game":"{\"version\":9}","seconds":1,"when":1}`: "newer",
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
	b.press("Replace it")
	b.click("#ask-yes")
	b.want(storedGame+`.includes("draw3 TH/")`, "true")
	b.want(query("#problem")+".hidden", "true")
}

func TestFullOrBlockedStorage(t *testing.T) {
	b := newTab(t)
	b.do(browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorDeny))
	b.open(seed42)
	b.js(`(() => { for (let size = 1 << 23, i = 0; size >= 1;) try { localStorage["klondike.game:seed=" + i++] = "x".repeat(size) } catch { size >>= 1 } })()`)
	b.keys("ddd")
	b.waitText("#problem", "storage is full")
	b.press("Forget all others")
	b.waitText("#ask-title", "includes the unfinished ones")
	b.click("#ask-dialog .close")
	b.want(savedGames+" > 1", "true")
	b.press("Forget all others")
	b.click("#ask-yes")
	b.want(savedGames, "1")

	b.beforeLoad(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError") } })`)
	b.open("")
	b.click(".stock")
	b.waitText("#problem", "storage is blocked")
	b.want(query("#undo")+".ariaDisabled", "false")
}

// withStorage returns a tab whose storage is as a release left it. Never change those files.
func withStorage(t *testing.T, file string) *tab {
	var stored map[string]any
	if err := json.Unmarshal(read(t, file), &stored); err != nil {
		t.Fatal(err)
	}
	if file, ok := stored["storage"].(map[string]any); ok { // a file of games holds the whole storage
		stored = file
	}
	b := newTab(t)
	b.open("seed=other")
	for key, value := range stored {
		b.js("localStorage[" + quoted(key) + "] = " + quoted(fmt.Sprint(value)))
	}
	return b
}

func TestStatisticsAndSeenCardsOfAnEarlierReleaseOpen(t *testing.T) {
	b := withStorage(t, "testdata/storage-2.json")
	b.open("")
	b.want(shownLink, seed42)
	b.want(`[...document.querySelectorAll(".down:has(.mark)")].map(c => c.dataset.seen).sort()`, "8H,KD")
	b.keys("d")
	b.more("#show-stats")
	b.waitText("#stats", "Classic22100%20:04Draw three100%")
	b.more("#show-days")
	b.waitText("#streak", "1 day won in all")
	b.open("variant=draw3-passes3&seed=the+end.")
	b.want(query("#undo")+".ariaDisabled", "false")
	b.open("variant=draw1&seed=2")
	b.waitText("#record", "won 2 of 2")
}

// The release that wrote this file had spoiled the totals of Classic, Vegas and the reserve.
func TestTheBankTheTriesAndTheFileOfAnEarlierReleaseOpen(t *testing.T) {
	const file, totals = "testdata/games-3.json", "Classic11100%10:10Draw three200%0–Vegas11100%10:08Territory00–0–Territory, reserve11100%10:05"
	stored, fresh := withStorage(t, file), newTab(t)
	stored.open(seed42)
	fresh.open(seed42)
	for _, b := range []*tab{stored, fresh} {
		b.loadFile(must(filepath.Abs(file)), "Loaded")
		b.click("#show-stats")
		b.waitText("#stats", totals)
		b.waitText("#bank", "$208")
		b.keys(kb.Escape)
		b.press("Earlier try")
		b.wantMoves("5")
		b.more("#show-stats")
		b.waitText("#stats", totals)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestGamesOfTheFirstReleaseOpen(t *testing.T) {
	b := withStorage(t, "testdata/storage.json")
	b.open("") // the game played last
	b.want(shownLink, seed42)
	b.wantMoves("2")
	b.want(query("#redo")+".ariaDisabled + "+query("#autoplay")+".checked", "falsefalse")
	b.waitText("#time", "1:1")
	b.open("variant=draw1&deal=greenfelt%3A4")
	b.wantMoves("1")
}

func TestOneDealHasOneSave(t *testing.T) {
	b := newTab(t)
	for i, link := range []string{"deal=greenfelt:4", "variant=draw1&deal=greenfelt%3A4", "deal=Greenfelt+4"} {
		b.open(link)
		b.js(query("#autoplay") + ".checked && " + query("#autoplay") + ".click()")
		b.keys("d")
		b.wantMoves(fmt.Sprint(i + 1))
	}
	b.want(savedGames, "1")
}

func TestThePlainAddressResumesTheGamePlayedLast(t *testing.T) {
	b := newTab(t)
	b.open("seed=idle")
	b.keys("d")
	other := b.another()
	other.open(seed42)
	other.keys("d")
	b.wait(storedGame) // storage takes a moment to reach another tab
	b.js(`localStorage["klondike.game:seed=broken"] = "{"`)
	b.open("seed=only-looked-at") // which closes the idle game
	b.open("")
	b.want(shownLink, seed42)
	b.want(query("#problem")+".hidden", "true")

	b.js(storedGame + ` = "{"`)
	b.open("")
	b.waitText("#problem", "it is damaged")
}

func TestATabThatIsBehindCatchesUp(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	other := b.another()
	other.open(seed42)
	other.keys("dd")
	other.js(storedGame + ` = JSON.stringify({...JSON.parse(` + storedGame + `), seconds: 600})`)
	b.wait("JSON.parse(" + storedGame + ").seconds >= 600")
	b.js(setHidden(true)) // which must not write back the old clock
	b.js(setHidden(false))
	b.wantMoves("5")
	b.keys("d")
	b.wantMoves("6")
	b.want(query("#problem")+".hidden", "true")
	other.js(setHidden(false))
	other.waitText("#moves", "6")
}

func TestTwoTabsKeepTheLaterClock(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	other := b.another()
	other.open(seed42)
	other.passTime(600) // of thinking, with no move
	other.js(setHidden(true))
	b.wait("JSON.parse(" + storedGame + ").seconds >= 600")
	b.keys("d")
	b.want("JSON.parse("+storedGame+").seconds >= 600", "true")
	b.waitText("#time", "10:")
}

func TestPlayOverAnUnreadableSaveKeepsItsResult(t *testing.T) {
	const link = "variant=draw3-passes3&seed=42"
	b := newTab(t)
	b.open(link)
	b.keys("d") // and two aces go home
	b.open("seed=other")
	b.js(`localStorage["klondike.game:` + link + `"] = "{"`)
	b.open(link)
	b.js(query("#autoplay") + ".click()")
	b.keys("d")
	b.waitText("#score", "−$52")
	b.more("#show-stats")
	b.waitText("#bank", "−$42")
}

func TestALinkThatStatesAnotherDraw(t *testing.T) {
	const deal = "deal=greenfelt.net%2Fklondike3%3Fgame%3D4"
	b := newTab(t)
	b.open(deal)
	b.waitText("#message", "for draw 3, not for Classic: choose rules that draw 3, such as Draw three")
	b.open("variant=draw1&" + deal) // as an earlier release wrote it, with its rules
	b.keys("d")
	moves := b.text("#moves")
	b.js(`localStorage["klondike.game:` + deal + `"] = localStorage["klondike.game:variant=draw1&` + deal + `"]`)
	b.open(deal) // a game that is stored opens under any link
	b.wantMoves(moves)
	b.waitText("#title", "Classic")
}

func TestAPausedGameOpensThoughAnotherWasPlayedLater(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.deal("draw1", "seed", "7")
	b.waitText("#title", "Classic")
	b.keys("d")
	b.js("history.back()")
	b.waitText("#title", "Draw three")
	b.click("#pause")
	b.open("")
	b.want(shownLink+" + "+query("#pause-dialog")+".open", seed42+"true")
}
