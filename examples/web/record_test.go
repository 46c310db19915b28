package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/klondike/klondike"
)

// These tests are of a record that must last for years.

const (
	reserveSeed = "variant=faceup-reserve&seed="
	fillStorage = `(() => { for (let size = 1 << 23, i = 0; size >= 1;) try { localStorage["filler" + i++] = "x".repeat(size) } catch { size >>= 1 } })()`
)

func (b *tab) wantStats(want string) {
	b.t.Helper()
	b.more("#show-stats")
	b.waitText("#stats", want)
	b.keys(kb.Escape)
}

func TestForgettingWonGamesCostsNothingElse(t *testing.T) {
	b, downloads := newTab(t), t.TempDir()
	b.do(browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(downloads))
	b.open(reserveSeed + "1")
	b.click("#today")
	b.waitText("#message", "This is the deal of")
	b.win()
	b.open("seed=unfinished")
	b.keys("d")
	b.open(seed42)
	b.js(fillStorage)
	b.keys("d")
	b.press("Forget won games")
	b.waitText("#ask-title", "the moves of 1 won game?")
	b.waitUntil("the download", func() bool {
		_, err := os.Stat(filepath.Join(downloads, "klondike-games.json"))
		return err == nil
	})
	b.click("#ask-yes")
	b.want(query("#problem")+".hidden", "true")
	b.reload()
	b.want(savedGames, "2")
	b.wantStats("Territory, reserve11100%1")
	b.more("#show-days")
	b.waitText("#streak", "Streak: 1 day.")
}

func TestAGameThatPlaysItselfIsWon(t *testing.T) {
	b := newTab(t)
	b.open(reserveSeed + "1")
	b.js(query("#autoplay") + ".click()")
	for b.js(button("Finish")) == "undefined" {
		b.followHints(1)
	}
	b.deal("faceup-reserve", "seed", "2")
	b.wait(shownLink + `.endsWith("2")`)
	b.followHints(1)
	b.deal("faceup-reserve", "paste", "#"+reserveSeed+"2") // its own link gives nothing up
	b.wait("!" + query("#new-dialog") + ".open")
	b.wantStats("Territory, reserve2150%10:")
	b.more("#show-games")
	b.want(query("#games")+".children.length", "1")
}

func TestAWinFromBeforeAResetIsNotCountedAgain(t *testing.T) {
	b := newTab(t)
	b.open(reserveSeed + "1")
	b.win()
	b.keys(kb.Escape)
	b.more("#show-stats")
	b.click("#reset")
	b.click("#ask-yes")
	b.more("#restart")
	b.js(`document.querySelectorAll(".chip").forEach(card => ` + query("#moves") + `.textContent === "0" && card.click())`)
	b.press("Earlier try")
	b.wait(query("#win-dialog") + ".open")
	b.waitText("#record", "won 0 of 0")
}

func TestAPageFromTheBackForwardCacheKeepsNewerResults(t *testing.T) {
	const results = `Object.keys(localStorage).filter(key => key.startsWith("klondike.results:")).map(key => localStorage[key])`
	b := newTabWith(t, versionOf(t), "")
	// Chromium may deliver late the storage events that a cached page has missed. Other browsers need not.
	b.beforeLoad(`addEventListener("storage", event => event.stopImmediatePropagation())`)
	b.open(seed42)
	b.js(`addEventListener("pageshow", event => window.cached = event.persisted)`)
	b.js(fillStorage)
	b.keys("d")
	b.waitText("#problem", "storage is full")
	b.js(`location = "klondike-install/manifest.json"`)

	other := b.another()
	other.open(seed42)
	other.js(`Object.keys(localStorage).forEach(key => key.startsWith("filler") && delete localStorage[key])`)
	other.keys("dd")
	newer := other.js(results)
	b.wait(results + " == " + quoted(newer))
	b.do(chromedp.Evaluate("history.back()", nil))
	b.waitUntil("the cached page", func() bool {
		var cached bool
		return chromedp.Run(b.ctx, chromedp.Evaluate("window.cached === true", &cached)) == nil && cached
	})
	b.js(query("#pause") + ".click()") // which stores the game, and retries whatever is unsaved
	b.want(results, newer)
}

// manyGames writes a file of games that have one move each.
func manyGames(dir string, games int) string {
	stored := map[string]string{}
	for seed := range games {
		g := klondike.NewGame(must(klondike.Deal(klondike.Classic(), strconv.Itoa(seed))))
		must(0, g.Play(must(g.View().TapStock())))
		entry := map[string]any{"game": string(must(json.Marshal(g))), "seconds": 1, "when": seed}
		stored[fmt.Sprint("klondike.game:variant=draw1&seed=", seed)] = string(must(json.Marshal(entry)))
	}
	file := filepath.Join(dir, "games.json")
	must(0, os.WriteFile(file, must(json.Marshal(map[string]any{"klondike": 1, "storage": stored})), 0o666))
	return file
}

func TestLoadingReadsStorageAFewTimesForEachGame(t *testing.T) {
	const games = 365
	b := newTab(t)
	b.open(seed42)
	b.js(`(get => Storage.prototype.getItem = function (key) { window.reads = (window.reads ?? 0) + 1; return get.call(this, key) })(Storage.prototype.getItem)`)
	start := time.Now()
	b.loadFile(manyGames(t.TempDir(), games), fmt.Sprint("Loaded ", games, " new games"))
	t.Log(games, "games took", time.Since(start))
	b.want(fmt.Sprint("window.reads < ", 10*games), "true")
}

func TestACopyOfAWonDealIsNotUnfinished(t *testing.T) {
	first, b := newTab(t), newTab(t)
	first.open(reserveSeed + "1")
	first.js(`[...document.querySelectorAll(".chip")].reverse().forEach(card => card.click())`)
	file := first.saveFile()
	b.open(reserveSeed + "1")
	b.win()
	b.keys(kb.Escape)
	b.loadFile(file, "Loaded 1 new game")
	b.click("#show-games")
	b.want(query("#games")+".children.length", "0")
}

func TestAFileRestoresTheBankAndOpensItsLastGame(t *testing.T) {
	const link = "variant=draw3-passes3&seed=42"
	good, spoilt := newTab(t), newTab(t)
	good.open(link)
	good.followHints(25)
	bank, moves := good.text("#score"), good.text("#moves")
	goodFile := good.saveFile()
	good.keys(kb.Escape)
	spoilt.open(link)
	spoilt.js(query("#autoplay") + ".click()")
	spoilt.keys("d") // later, and worse
	spoiltFile := spoilt.saveFile()

	fresh := newTab(t)
	fresh.open("")
	for b, file := range map[*tab]string{good: spoiltFile, spoilt: goodFile, fresh: goodFile} {
		b.loadFile(file, "Loaded")
		b.click("#show-stats")
		b.waitText("#bank", bank)
	}
	fresh.want(shownLink, link)
	fresh.wantMoves(moves)
	if bank == "−$52" {
		t.Error("the good game has earned nothing")
	}
}
