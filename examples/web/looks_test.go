package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/web/table"
)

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
			b.wait(query("#way-on:not([hidden]), #way-back:not([hidden])"))
			b.screenshot(name + "-" + kind)
			b.want(`[...document.querySelectorAll(".card, nav button")].every(e => {
				const r = e.getBoundingClientRect(), frame = e.parentNode.getBoundingClientRect();
				return r.left >= 0 && r.right <= innerWidth && r.bottom <= Math.min(frame.bottom, innerHeight) && r.width >= (e.matches(".chip") ? 27 : 32)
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

// wantPlain checks that no text is cut off or runs off the side, and that none is a programmer's.
func (b *tab) wantPlain(name string) {
	b.t.Helper()
	b.screenshot(name)
	b.want(`[...document.querySelectorAll("h1, dd, #message p, button:not(.card), dialog, .body")]
		.filter(e => e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1 || !e.matches(".body") && e.scrollHeight > e.clientHeight + 1))
		.map(e => e.textContent)`, "")
	b.want(`document.body.innerText.match(/seed|variant|node|draw\d|faceup/i)`, "null")
}

func TestEveryScreenFitsAPhoneInBothThemes(t *testing.T) {
	b, felts := newTab(t), map[string]bool{}
	b.bePhone()
	for _, theme := range []string{"light", "dark"} {
		b.prefer("reduce", theme)
		b.open("variant=draw3-passes3&seed=1")
		b.followHintsUntilLost()
		felts[b.js("getComputedStyle(document.body).backgroundColor")] = true
		b.js(query(".card.covered:not([inert])") + ".click()")
		b.wantPlain(theme + "-lost")
		b.want(query("#score")+".offsetHeight < 25", "true")
		b.press("Review")
		b.wait(query("#lessons button"))
		b.wantPlain(theme + "-review")
		b.press("Close")
		for _, id := range []string{"new", "more", "show-games", "show-days", "show-stats", "reset", "share", "pause"} {
			b.js(query("#"+id) + ".click()")
			b.wantPlain(theme + "-" + id)
		}
		b.open(positionLink("draw2-passes4 KC/-/-/-/-/-/- - - QCKSKHKD 0"))
		b.js(query(card("KC")) + ".click()")
		b.waitText("#par", "Par is")
		b.screenshot(theme + "-won")
		b.waitText("#title", "Draw 2, 4 passes")
	}
	if len(felts) != 2 {
		t.Errorf("the two themes have the colours %v", felts)
	}
}

func TestAWideFontDoesNotCutTheTitleOffSideways(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(640, 360))
	b.open("variant=faceup-nostock&seed=1&unrated")
	b.js(`document.documentElement.style.cssText = "font-family: monospace; letter-spacing: 1px"`)
	b.waitText("#title", "Luck of the draw")
	b.want(`(e => e.scrollWidth <= e.clientWidth)(`+query("#title")+")", "true")
}

func TestFourColoursAndALeftHandAreRemembered(t *testing.T) {
	const colours = `new Set([...document.querySelectorAll(".card:not(.down) .face")].map(f => getComputedStyle(f).fill)).size`
	onTheLeft := query(".stock") + ".getBoundingClientRect().x < 50"
	b := newTab(t)
	b.bePhone()
	b.open("variant=draw1-faceup-passes1&seed=42")
	b.want(colours+" + ' ' + ("+onTheLeft+")", "2 false")
	b.more("#colours")
	b.click("#left")
	b.reload()
	b.want(colours+" + ' ' + ("+onTheLeft+")", "4 true")
	b.screenshot("left-handed")
}

func TestAHintAgreesThatADealIsImpossible(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw3-passes3&seed=" + seedOfAnImpossibleDeal(t))
	b.keys("h")
	b.waitText("#title", "Impossible")
	b.waitText("#message", "This deal cannot be won. If you play on, ")
}

func seedOfAnImpossibleDeal(t *testing.T) string {
	for seed := 0; ; seed++ {
		s, err := klondike.Deal(klondike.Vegas(), fmt.Sprint(seed))
		if err != nil {
			t.Fatal(err)
		}
		if d, _ := klondike.Rate(t.Context(), s); d == klondike.Impossible {
			return fmt.Sprint(seed)
		}
	}
}

func TestARankShowsWholeInATightColumn(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(640, 360))
	b.open(positionLink("draw1 -/-/-/-/-/-/2C3C4C5C6C7C:KSQHJSTH9S8H7S6H5S4H3S2H AC8C9CTCJCQCKCAS2S4S6S8STSQSAH3H5H7H9HJHKH - KD 0"))
	b.screenshot("tight")
	b.want(query(card("JS")+" text")+".getBoundingClientRect().bottom <= "+query(card("TH"))+".getBoundingClientRect().top + 0.5", "true")
}
