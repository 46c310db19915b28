package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/klondike/klondike"
)

// These tests are of what a player comes back to.

func (b *tab) win() {
	b.t.Helper()
	b.followHints(2000)
	b.wait(query("#win-dialog") + ".open")
}

func TestItInstalls(t *testing.T) {
	b := newTab(t)
	b.open("")
	b.wait(isControlled)
	b.do(chromedp.ActionFunc(func(ctx context.Context) error {
		problems, err := page.GetInstallabilityErrors().Do(ctx)
		for _, p := range problems {
			t.Errorf("it cannot be installed: %s", p.ErrorID)
		}
		return err
	}))
	b.want(`[...document.querySelectorAll("[rel*=icon], [rel=manifest]")].some(link => link.href.includes("`+versionPrefix+`"))`, "false")
	b.want(`(href => fetch(href).then(r => r.json()).then(m => new URL(m.start_url, href)))(`+query("[rel=manifest]")+".href)", b.server.URL+folder)
}

func TestDailyDeals(t *testing.T) {
	today := time.Now()
	b := newTab(t)
	b.open("variant=" + klondike.TerritoryReserve().String() + "&seed=1")
	b.click("#today")
	b.waitText("#message", "This is the deal of "+today.Format("2 January"))
	b.win()
	b.waitText("#record", "Streak: 1 day.")
	b.click("#share-win")
	b.want(query("#link")+`.value.startsWith("I won the Klondike deal of `+today.Format("2 January 2006")+` (Territory, reserve) in ")`, "true")
	b.keys(kb.Escape)

	b.click("#today")
	b.want(query("#days .won")+".dataset.day", today.Format(time.DateOnly))
	if today.Day() == 1 {
		b.click("#month-before")
	}
	b.click(`[data-day="` + today.AddDate(0, 0, -1).Format(time.DateOnly) + `"]`)
	b.waitText("#message", "This is the deal of")
	b.win()
	b.waitText("#record", "Streak: 2 days.")

	// A day that is won can be played by other rules.
	b.open("seed=1")
	b.click("#today")
	b.click(`[data-day="` + today.Format(time.DateOnly) + `"]`)
	b.waitText("#title", "Classic "+today.Format("2 Jan"))

	b.deal("faceup-reserve", "winnable", "")
	b.waitText("#title", "Territory, reserve")
	b.wait(query("#moves") + `.textContent === "0"`)
	b.want(shownLink+`.includes("daily")`, "false")

	// To give a game up ends the streak of wins at once.
	b.followHints(1)
	b.deal("draw1", "hard", "")
	b.waitText("#title", "Classic Hard")
	b.reload()
	b.more("#show-stats")
	b.waitText("#stats", "Territory, reserve3267%0")
	b.js(query("#new") + ".click()")
	b.want(query("#new-form")+".source.value", "hard")
}

func TestStatisticsCanBeTrusted(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw3-passes3 KC/-/-/-/-/-/- - - QCKSKHKD 0"))
	b.click(card("KC"))
	b.waitText("#record", "pasted in halfway")
	for _, seed := range []string{"42", "42", "1"} { // the first has two aces on show
		b.open("variant=draw3-passes3&seed=" + seed)
		b.keys("d")
	}
	bank := -52*2 + 10
	if b.text("#score") != "−$52" {
		bank += 5
	}
	b.more("#show-stats")
	b.waitText("#stats", "Vegas200%0–")
	b.waitText("#bank", fmt.Sprint("−$", -bank))

	b.click("#reset")
	b.click("#ask-yes")
	b.waitText("#bank", "$0")
	b.keys(kb.Escape + "d") // a game that goes on is counted afresh
	b.more("#show-stats")
	b.waitText("#stats", "Vegas10")
	b.waitText("#bank", b.text("#score"))
}

func TestDamagedStatisticsAreKept(t *testing.T) {
	const stats = `localStorage["klondike.stats:draw3"]`
	b := newTab(t)
	for _, damaged := range []string{`{"played":12,"wo`, `{"played":"many"}`, `[]`} {
		b.open("seed=other")
		b.js(stats + " = " + quoted(damaged))
		b.open(seed42)
		b.keys("d")
		b.waitText("#problem", "statistics for Draw three are damaged")
		b.want(stats, damaged)
	}
	b.press("Forget them")
	b.click("#ask-yes")
	b.want(query("#problem")+".hidden", "true")
	b.more("#show-stats")
	b.waitText("#stats", "Draw three10")
}

func TestLookingAtAnOldGameKeepsTheStreak(t *testing.T) {
	const reserve = "variant=faceup-reserve&seed="
	b := newTab(t)
	b.open(reserve + "2")
	b.followHints(1)
	b.open(reserve + "1")
	b.win()
	b.open(reserve + "2")
	b.deal("faceup-reserve", "seed", "3")
	b.wait(shownLink + `.endsWith("3")`)
	b.more("#show-stats")
	b.waitText("#stats", "Territory, reserve2150%1")
}

func TestOnlyADaysOwnDealIsTitledAsOne(t *testing.T) {
	b := newTab(t)
	// The deal of the third of March itself cannot be won by these rules.
	for seed, title := range map[string]string{"2026-02-30": "", "2026-03-03": "", "2026-03-03%231": "3 Mar", "2026-03-03%2399": ""} {
		b.open("variant=draw1-faceup-passes1&seed=" + seed)
		b.settle()
		b.want(query("#title small")+`.textContent.match(/\d+ \w+/)?.[0] ?? ""`, title)
	}
}

func TestAnyUnfinishedGameIsResumed(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.open("seed=7")
	b.keys("d")
	b.deal("draw1", "seed", "never begun")
	b.wait(shownLink + `.includes("never")`)
	b.more("#show-games")
	b.want(query("#games")+".children.length", "2")
	b.waitText("#games :last-child:is(button)", "3 moves · 2 cards on the foundations")
	b.click("#games > :last-child")
	b.want(shownLink, seed42)
	b.wantMoves("3")
}

func TestTheClockPausesAndShowsHours(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.passTime(3600)
	b.click("#pause")
	b.passTime(600)
	b.reload()
	b.want(query("#pause-dialog")+".open", "true")
	b.passTime(600)
	b.click("#pause-dialog .close")
	b.wait("!" + query("#pause-dialog") + ".open")
	b.waitText("#time", "1:00:")
	b.wait(query("#time") + ".textContent !== " + quoted(b.text("#time")))
}

func TestALongSearchShowsItsProgressAndIsCancelled(t *testing.T) {
	b := newTab(t)
	b.bePhone()
	b.beforeLoad(`{ const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (m) { if (!String(m).includes('"expert"')) post.call(this, m) } }`)
	b.open(seed42)
	b.deal("faceup-nostock", "expert", "")
	b.wait(query("#search-progress") + ".value > 1")
	b.wantPlain("searching")
	b.click("#search-cancel")
	b.settle()
	b.want(query("#search-dialog")+".open + ' ' + "+query("#new-dialog")+".open + ' ' + "+shownLink, "false true "+seed42)
}

// saveFile has the browser download its games, and returns the file.
func (b *tab) saveFile() string {
	dir := b.t.TempDir()
	b.do(browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(dir))
	b.more("#save-file")
	file := filepath.Join(dir, "klondike-games.json")
	b.waitUntil("the download", func() bool {
		info, err := os.Stat(file)
		return err == nil && info.Size() > 0
	})
	return file
}

func (b *tab) loadFile(file, want string) {
	b.t.Helper()
	b.js(query("#more") + ".click()")
	b.do(chromedp.SetUploadFiles("#file", []string{file}, chromedp.ByQuery))
	b.waitText("#file-status", want)
}

func TestAFileOfGamesAddsToWhatIsThere(t *testing.T) {
	first := newTab(t)
	first.beforeLoad(`if (navigator.storage) navigator.storage.persist = () => Promise.reject(window.asked = true)`)
	for link, keys := range map[string]string{seed42: "dd", "variant=draw3&seed=1": "dd", "variant=draw3&seed=2": "d"} {
		first.open(link)
		first.keys(keys)
	}
	first.want("window.asked", "undefined") // not without its reason
	first.js(query("#left") + ".click()")
	file := first.saveFile()
	first.wait("window.asked")
	first.waitText("#file-status", "asked the browser to keep your saved games")

	b := newTab(t)
	for _, link := range []string{"variant=draw3&seed=1", "variant=draw3&seed=3"} {
		b.open(link)
		b.keys("d")
	}
	b.open(seed42)
	b.click(card("AD")) // another game of this deal
	b.loadFile(file, "Loaded 3 new games, and kept all the games that were here. Your statistics now include the file's. Your settings are now the file's.")
	b.want(`document.body.classList.contains("left-handed")`, "true")
	b.loadFile(file, "Loaded 0 new games")
	b.wantMoves("2")
	b.click("#show-games")
	b.want(query("#games")+".children.length", "5")
	b.more("#show-stats")
	b.waitText("#stats", "Draw three40")

	before, whole := b.js("JSON.stringify(localStorage)"), string(read(t, file))
	for text, want := range map[string]string{
		whole[:len(whole)/2]: "not a whole file", "null": "not a whole file", `{"klondike":2}`: "newer version",
		"\uFEFF" + strings.ReplaceAll(whole, "\n", "\r\n"):      "Loaded 0 new games",
		`{"klondike":1,"storage":{"klondike.game:seed=1":"{"}}`: "Left out as damaged: 1",
	} {
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		b.loadFile(file, want)
		b.want("JSON.stringify(localStorage)", before)
	}
}

func TestAFileHoldsTheGameThatStorageWouldNotTake(t *testing.T) {
	const blocked = `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError") } })`
	for _, trouble := range []string{blocked, `localStorage["klondike.game:` + seed42 + `"] = "{"`} {
		first := newTab(t)
		first.beforeLoad(`if (location.hash) ` + trouble)
		first.open(seed42)
		first.keys("d")
		first.waitText("#problem", "not being saved")
		file := first.saveFile()

		b := newTab(t)
		b.beforeLoad(blocked)
		b.open(seed42)
		b.loadFile(file, "Loaded 1 new game")
		b.waitText("#file-status", "storage is blocked, so not all of this will last")
		b.wantMoves("3")
		b.click("#show-stats")
		b.waitText("#stats", "Draw three10")
	}
}
