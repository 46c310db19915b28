package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

func TestReview(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1"))
	b.js(query("#autoplay") + ".click()")
	b.keys("dd")
	b.waitText("#message", "Move 2, a draw, lost the game.")
	b.press("Review")
	b.waitText("#lessons", "Move 2, a draw, cut your chance from 100% to 0%. Better: play the J♣ to its foundation. This move lost the game.")
	b.want(query(".card.hinted")+".dataset.card", "JC")
	b.want(query("#board .played")+".className", "slot stock played")
	b.want(query("#chart-marks i")+".className", "mistake loss")
	b.want(query("#chart-line")+`.getAttribute("points")`, "0 0 50 0 100 100")
	b.screenshot("review")
	b.wantMoves("2") // the game itself has not moved

	b.click("#review-at") // a quarter of the way along
	b.wait(`/^Before move [12]. It can be won from here/.test(` + query("#outlook") + ".textContent)")
	b.keys(kb.End)
	b.waitText("#outlook", "It cannot be won from here.")
	b.keys(kb.Escape)
	b.want(query("#review-panel")+".hidden", "true")
	b.wait(query(card("QC")))
	b.waitText("#message", "lost the game")

	b.keys("v")
	b.waitText("#outlook", "Before move 2.")
	b.press("Play from here")
	b.wantMoves("1")
	b.waitText("#message", "The rest plays itself.")
}

func TestTheReviewListsTheLossThatWasNamed(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw3-passes3&seed=1")
	b.followHintsUntilLost()
	b.press("Review")
	b.waitText("#lessons", "bad luck")
	loss, _, _ := strings.Cut(b.text("#lessons"), " That was")
	b.waitText("#summary", loss+" You made no mistake.")
	b.waitText("#message", loss)

	b.js(query("#review-at") + ".focus()")
	b.keys(kb.ArrowRight)
	b.press("Play from here")
	b.waitText("#message", "It cannot be won from here.")
	b.wait(button("Go back"))
}

func TestAHintOwnsUpToALossThatTheReviewHasNamed(t *testing.T) {
	const caveat = "Move 2, a draw, lost the game. If you play on, "
	b := newTab(t)
	b.open("variant=draw3-passes3&seed=1") // two draws lose it
	b.keys("ddh")
	b.waitText("#message", "Chance of a win")
	b.keys("v")
	b.waitText("#summary", "lost the game")
	b.keys(kb.Escape)
	b.waitText("#message", caveat)
	b.want(query("#message")+`.textContent.includes("%")`, "false")
	b.press("Go back")
	b.keys("h")
	b.wait(button("Play it"))
	b.want(query("#message")+".textContent.includes("+quoted(caveat)+")", "false")
}

func TestAReviewDoesNotReplaceAWonGame(t *testing.T) {
	b := newTab(t)
	b.open(positionLink("draw1 KC/QC/-/-/-/-/- - - JCKSKHKD 0"))
	b.js(query("#autoplay") + ".click()")
	b.click(card("QC"))
	b.click(card("KC"))
	for _, playOn := range []bool{false, true} {
		b.wait(query("#win-dialog") + ".open")
		b.click("#review")
		b.waitText("#outlook", "It is won.")
		b.js(query("#review-at") + ".focus()")
		b.keys(kb.Home)
		b.press("Play from here")
		b.wantMoves("0")
		if playOn {
			b.drag(card("KS"), ".column:nth-of-type(10)")
			b.wantMoves("1")
			b.press("Earlier try")
		}
		b.reload()
		b.wantMoves("2")
	}
}

func TestASecondTryIsReviewedOnAPhone(t *testing.T) {
	b := newTab(t)
	b.bePhone()
	b.open("variant=draw3-passes3&seed=1")
	b.followHintsUntilLost()
	b.press("Go back")
	b.wait(`/^You are back before move \d+, .*, which lost the game/.test(` + query("#message p") + ".textContent)")
	for range 12 {
		b.keys("d")
	}
	b.keys("v")
	b.wait(query("#lessons .loss"))
	b.wantInSight("#summary", "#lessons button:has(.loss)", "#learnt-key")
	b.screenshot("second-try")
	b.want(query("#chart-learnt")+`.getAttribute("d").startsWith("M")`, "true")
}

// play taps cards, and the stock for each "d". A number after the d repeats it.
func (b *tab) play(steps string) {
	b.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		if times, isDraw := strings.CutPrefix(step, "d"); isDraw {
			b.keys(strings.Repeat("d", must(strconv.Atoi(cmp.Or(times, "1")))))
		} else {
			b.js(query(card(step)) + ".click()")
		}
	}
}

func TestPlayFromHereOffersNoMoveThatLoses(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw3&seed=58")
	b.play("QC JD")
	b.press("Review")
	b.waitText("#lessons", "the better move loses")
	b.js(`[...document.querySelectorAll("#lessons button")].find(b => b.textContent.includes("better move loses")).click()`)
	b.press("Play from here")
	b.waitText("#message", "the hidden cards chose")

	b.open("variant=draw1&seed=12")
	b.play("9D")
	b.press("Review")
	b.wait(button("Go back"))
	b.press("Play from here")
	b.keys("h")
	b.waitText("#message", "the hidden cards chose")
	b.want(query(card("9D"))+`.classList.contains("hinted")`, "false")
}

func TestABetterMoveOfSeveralStepsStaysOnOffer(t *testing.T) {
	b := newTab(t)
	b.open("variant=draw3&seed=86")
	b.js(query("#autoplay") + ".click()")
	b.play("d9 JD")
	b.press("Review")
	b.waitText("#lessons", "Better: draw until")
	b.press("Play from here")
	b.keys("d")
	b.waitText("#message", "Next, ")
	b.keys("h")
	b.waitText("#message", "Next, ")
	for b.js(button("Play it")) != "undefined" {
		b.press("Play it")
	}
	b.waitText("#said", "10 of spades to column 4")
}

func TestAMarkIsChosenByItsMiddleOnAPhone(t *testing.T) {
	b := newTab(t)
	b.bePhone()
	b.open("variant=draw1-faceup-passes1&seed=6")
	b.play("d2 QC d4 3C d 9S d8 4D 6D d 8D d8")
	b.press("Review")
	b.wait(query("#chart-marks .loss"))
	b.wantInSight("#summary")
	b.screenshot("marks")
	for i := range must(strconv.Atoi(b.js(query("#chart-marks") + ".children.length"))) {
		mark := query(fmt.Sprintf("#chart-marks > :nth-child(%d)", i+1))
		var x, y float64
		must(fmt.Sscan(b.js("(r => `${r.x + r.width / 2} ${r.y + r.height / 2}`)("+mark+".getBoundingClientRect())"), &x, &y))
		b.clickAt(time.Second, x, y)
		b.want(query("#review-at")+".value", b.js(mark+".dataset.moves"))
	}
}
