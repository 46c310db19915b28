package main

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// These tests are of what the page offers, which must follow from the game and not from the last message.

func TestFinishStaysOnOfferAndTheWinHasATime(t *testing.T) {
	b := newTab(t)
	b.open(reserveSeed + "1")
	b.js(query("#autoplay") + ".click()")
	b.click("#today")
	b.waitText("#message", "This is the deal of")
	for b.js(button("Finish")) == "undefined" {
		b.followHints(1)
	}
	b.keys("h")
	b.wait(button("Play it") + " && " + button("Finish"))
	b.click("#today")
	b.click("#days [aria-current]")
	b.waitText("#message", "This is the deal of")
	b.wait(button("Finish"))

	b.open(seed42)
	b.wantStats("Territory, reserve11100%10:")
}

func TestAFullStorageIsReportedForAsLongAsAGameIsUnsaved(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.deal("draw1", "seed", "7")
	b.waitText("#title", "Classic")
	b.js(fillStorage)
	b.keys("d")
	b.js("history.back()")
	b.waitText("#title", "Draw three")
	b.js("history.forward()")
	b.waitText("#title", "Classic")
	b.waitText("#problem", "storage is full")
	b.want(query("#problem menu")+".textContent", "Forget all others") // since no game is won

	b.js(`Object.keys(localStorage).forEach(key => key.startsWith("filler") && delete localStorage[key])`)
	b.keys("d")
	b.want(query("#problem")+".hidden", "true")
}

func TestAPauseBelongsToItsDeal(t *testing.T) {
	paused := query("#pause-dialog") + ".open"
	b := newTab(t)
	b.open(seed42)
	b.keys("d")
	b.deal("draw1", "seed", "7")
	b.waitText("#title", "Classic")
	b.click("#pause")
	b.js("history.back()")
	b.waitText("#title", "Draw three")
	b.want(paused, "false")
	b.wait(query("#time") + ".textContent !== " + quoted(b.text("#time")))
	b.js("history.forward()")
	b.waitText("#title", "Classic")
	b.wait(paused)
}

func TestAButtonThatHidesPassesTheFocusOn(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	for _, keys := range []string{"u", kb.Enter + "u"} {
		b.keys("d")
		b.js(query("#look-back") + ".focus()")
		b.keys(keys)
		b.want("document.activeElement.id", "hint")
	}
}
