package main

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/klondike/klondike"
)

// start returns a model that has been dealt a game, or has resumed one.
func start(path string, want deal, resume bool) *model {
	m := newModel(path, want, resume)
	m.plain = true
	if m.first != nil {
		m.Update(m.first())
	}
	m.refresh()
	return m
}

func startAt(t *testing.T, position string) *model {
	t.Helper()
	s, err := klondike.ParseState(position)
	if err != nil {
		t.Fatal(err)
	}
	m := start(filepath.Join(t.TempDir(), "save.json"), deal{}, false)
	m.Game, m.AutoPlay = klondike.NewGame(s), false
	m.refresh()
	return m
}

func (m *model) keys(keys string) *model {
	for _, key := range strings.Fields(keys) {
		m.key(key, key)
	}
	return m
}

// screen returns the text on the screen, without styles.
func (m *model) screen() string {
	var text strings.Builder
	for _, row := range m.draw() {
		for _, c := range row {
			text.WriteRune(max(c.char, ' '))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (m *model) find(t *testing.T, text string) tea.Mouse {
	t.Helper()
	for y, line := range strings.Split(m.screen(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			return tea.Mouse{X: len([]rune(before)), Y: y, Button: tea.MouseLeft}
		}
	}
	t.Fatalf("%q is not on the screen:\n%s", text, m.screen())
	return tea.Mouse{}
}

func (m *model) drag(t *testing.T, from, to string) {
	t.Helper()
	press, release := m.find(t, from), m.find(t, to)
	m.Update(tea.MouseClickMsg(press))
	m.Update(tea.MouseReleaseMsg(release))
}

func wantMoves(t *testing.T, m *model, want string) {
	t.Helper()
	if got, _ := json.Marshal(m.Game.Moves()); string(got) != want {
		t.Errorf("got the moves %s, want %s\n%s", got, want, m.screen())
	}
}

const endgame = "draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0"

func TestMouse(t *testing.T) {
	m := startAt(t, endgame)
	m.drag(t, "J♡", "K♠")
	m.find(t, "The J♡ cannot go on the K♠.")
	m.drag(t, "J♡", "Q♠")
	m.drag(t, "J♢", "J♢")
	m.drag(t, "░", "░")
	wantMoves(t, m, `["JH:4-5","JD:w-f","draw"]`)
	m.drag(t, "undo", "undo")
	wantMoves(t, m, `["JH:4-5","JD:w-f"]`)
}

func TestKeyboard(t *testing.T) {
	m := startAt(t, endgame).keys("4 3 w w d u u r right right right up down space 5")
	wantMoves(t, m, `["JH:4-3","JD:w-f","JH:3-5"]`)
}

func TestHintsPlayEveryPresetToTheEnd(t *testing.T) {
	for _, p := range presets {
		m := start("", deal{Variant: p.variant, Seed: "1", Winnable: true}, false)
		m.file = ""
		for range 2000 {
			if m.keys("h"); !m.hint.IsValid() {
				break
			}
			if !strings.Contains(strings.Join(strings.Fields(m.screen()), " "), m.message) {
				t.Fatalf("the hint does not fit:\n%s", m.screen())
			}
			m.keys("h")
		}
		if m.keys("esc"); m.Game.State().Won() {
			m.find(t, "You won!")
		} else {
			m.keys("h").find(t, "for a review")
		}
	}
}

func TestLongestColumnFits(t *testing.T) {
	m := startAt(t, "reserve -/-/-/-/-/-/2C3C4C5C6C7C:8C9CTCKSQHJSTH9S8H7S6H5S4H3S2HAS ACJCQCKC2S4S6S8STSQSAH3H5H7H9HJHKH - KD 0")
	if at := m.find(t, "A♠"); at.Y != statusRow-1 {
		t.Errorf("the last card is in row %d", at.Y)
	}
}

func TestResume(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "save.json")
	before := start(path, deal{Variant: klondike.Vegas()}, false).keys("d d d u")
	after := start(path, deal{}, true)
	if after.Game.State() != before.Game.State() || after.Seed != before.Seed || !after.Game.CanRedo() {
		t.Errorf("resumed\n%s\nwant\n%s", after.screen(), before.screen())
	}
}

// An earlier release wrote the file, after the K♦ was seen and covered again.
func TestAFileWithASaveOfVersion2Resumes(t *testing.T) {
	s, err := readSession("testdata/save-2.json")
	if err != nil {
		t.Fatal(err)
	}
	seenIn, _ := s.Game.View().Find(klondike.NewCard(klondike.King, klondike.Diamonds))
	if s.Seed != "42" || s.Game.MoveCount() != 1 || !s.Game.CanRedo() || seenIn != klondike.Column4 {
		t.Errorf("got %+v, with the view %v", s, s.Game.View())
	}
}

func TestDealFromFlagsKeepsTheSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save.json")
	first := start(path, deal{Seed: "1"}, false).keys("d")
	second := start(path, deal{Seed: "2"}, false).keys("d d s")
	third := start(path, deal{Seed: "3"}, false).keys("d")
	for file, want := range map[string]*model{path: first, second.file: second, third.file: third} {
		if got := start(file, deal{}, true); got.Game.State() != want.Game.State() {
			t.Errorf("%s resumes seed %s, want %s", file, got.Seed, want.Seed)
		}
	}
	if second.file == path || third.file == second.file {
		t.Errorf("the games share a file: %s, %s, %s", path, second.file, third.file)
	}
}

func TestWayBack(t *testing.T) {
	m := startAt(t, "draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0").keys("d d")
	m.find(t, "Move 2, a draw, lost the game.")
	wantMoves(t, m.keys("b"), `["draw"]`)
	m.keys("b").find(t, "can still be won")

	m = startAt(t, "draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1")
	m.find(t, "never could be won")
}

func TestHintsRememberAndWinInTheEnd(t *testing.T) {
	m := start("", deal{Variant: klondike.Vegas(), Seed: "1"}, false)
	m.file = ""
	tries := 1
	for ; !m.Game.State().Won() && tries < 25; m.keys("h") {
		if m.keys("h"); !m.hint.IsValid() {
			tries++
			m.keys("b h")
		}
	}
	if !m.Game.State().Won() || tries == 1 {
		t.Errorf("after %d tries:\n%s", tries, m.screen())
	}
}

func TestReview(t *testing.T) {
	m := startAt(t, "draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0").keys("d v")
	m.find(t, "can still be won. You made no mistake")
	m = startAt(t, "draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1").keys("d d")
	m.find(t, "v for a review")
	m.keys("v").find(t, "Move 2, a draw, cut your chance from 100% to 0%.")
	wantMoves(t, m.keys("esc"), `["draw","draw"]`)
	m.keys("v 1").find(t, "It can be won from here.")
	wantMoves(t, m, `["draw"]`)
	wantMoves(t, m.keys("esc"), `["draw","draw"]`)
	wantMoves(t, m.keys("v 1 h esc"), `["draw","JC:w-f"]`)
}

func TestLookingAtAReviewSavesNothing(t *testing.T) {
	m := startAt(t, "draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1").keys("d d v 1")
	if err := m.save(); err != nil {
		t.Fatal(err)
	}
	wantMoves(t, start(m.file, deal{}, true), `["draw","draw"]`)
}

func TestAFaultIsNotTakenForTheEndOfTheGame(t *testing.T) {
	m := startAt(t, endgame)
	m.Game = new(klondike.Game) // every search refuses it
	for _, key := range []string{"h", "v", "b"} {
		if m.message = ""; !strings.Contains(m.keys(key).message, "zero") {
			t.Errorf("%s gives %q", key, m.message)
		}
	}
}

func TestTheGameFinishesUnaskedOnlyForFree(t *testing.T) {
	m := startAt(t, "draw1 KS/-/-/-/-/-/- - JCQCKC TCQSKHKD 1")
	m.AutoPlay = true
	m.keys("1 f").find(t, "Press e to end")
}

func TestWinExplainsTheFinalScore(t *testing.T) {
	m := startAt(t, "draw1 KC/-/-/-/-/-/- - - QCKSKHKD 0")
	m.Seconds = 35
	m.keys("1 f").find(t, "Score 10 - time 6 + speed bonus 20000 = 20004.")
}

func TestDifficultyFromTheMenu(t *testing.T) {
	m := startAt(t, endgame).keys("n up space space")
	m.find(t, "Difficulty: medium")
	m.Update(m.key("enter", "")())
	if got, err := klondike.Rate(t.Context(), m.Game.Start()); got != klondike.Medium || err != nil {
		t.Errorf("the deal is %v (%v)", got, err)
	}
}

func TestBadSaveIsReportedAndKept(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "save.json"), `{"game":{"version":9}}`
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	m := start(path, deal{}, true)
	m.find(t, "newer")
	m.keys("x d")
	if kept, _ := os.ReadFile(path); string(kept) != text || start(path, deal{}, true).Game.State() != m.Game.State() {
		t.Errorf("the bad save is now %s, or the new one does not resume", kept)
	}
}

func TestCancelledDealIsDropped(t *testing.T) {
	m := startAt(t, endgame).keys("n")
	dealing := m.key("enter", "")
	m.keys("esc esc")
	if m.Update(dealing()); m.page != tablePage || m.Game.State().String() != endgame {
		t.Errorf("got\n%s", m.screen())
	}
}

func TestRandomInputKeepsTheScreenWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	keys := strings.Fields("left right up down enter space esc backspace d u r R b a e n ? w f 1 2 3 4 5 6 7 纸")
	for _, p := range presets {
		m := start("", deal{Variant: p.variant, Seed: "1"}, false)
		m.file = ""
		for i := range 1000 {
			at := tea.Mouse{X: rng.IntN(84) - 2, Y: rng.IntN(26) - 1, Button: tea.MouseLeft}
			m.Update([]tea.Msg{tea.MouseClickMsg(at), tea.MouseReleaseMsg(at), frameMsg(m.frame)}[rng.IntN(3)])
			if m.keys(keys[rng.IntN(len(keys))]); i%20 > 0 {
				continue
			}
			if w, h := lipgloss.Size(m.View().Content); w != screenWidth || h != screenHeight {
				t.Fatalf("the screen is %d×%d:\n%s", w, h, m.screen())
			}
		}
	}
}
