package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

var (
	noFlags = wish{variant: klondike.Classic(), anyGame: true}
	seed42  = wish{variant: klondike.Classic(), seed: "42"}
)

// quit closes the window, and returns the position that it showed.
func (p player) quit() klondike.State {
	must(0, p.close())
	return p.State()
}

// saved returns the position of each file in a folder.
func saved(folder string) (states []klondike.State) {
	for _, entry := range must(os.ReadDir(folder)) {
		states = append(states, must(load(filepath.Join(folder, entry.Name()))).State())
	}
	return states
}

func wantSaved(t *testing.T, folder string, want ...klondike.State) {
	t.Helper()
	got := saved(folder)
	if len(got) != len(want) || slices.ContainsFunc(want, func(s klondike.State) bool { return !slices.Contains(got, s) }) {
		t.Fatalf("the folder holds %v, want %v", got, want)
	}
}

func TestOneClickReturnsFromANewDeal(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder, seed42)
	p.advance(5)
	played := p.State()
	for range 2 {
		p.pressKey('N')
		p.rest()
	}
	p.push("Hint")
	must(0, p.store.wait())
	wantSaved(t, folder, played, p.State())
	p.doubleClick(p.button("Back to last game"))
	p.wantState(played)
	wantSaved(t, folder, p.quit())
}

func TestOneClickReturnsFromARestart(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder, seed42)
	p.advance(26)
	last := p.State()
	p.push("Undo")
	played := p.State()
	p.push("Restart")
	p.wantState(p.Start())
	p.push("Back to move")
	p.wantState(played)

	p.push("Restart")
	p.quit()
	p = start(t, folder, noFlags)
	p.push("Back to move")
	p.wantState(last)
}

func TestTwoWindowsOnOneDealEachKeepTheirMoves(t *testing.T) {
	folder := t.TempDir()
	first := start(t, folder, seed42)
	first.advance(5)
	must(0, first.store.wait())
	second := start(t, folder, noFlags)
	second.wantState(first.State())
	for range 3 {
		first.click(first.stock())
		second.advance(1)
	}
	wantSaved(t, folder, first.quit(), second.quit())
}

func TestAWindowKeepsTheMovesThatAnotherHasUndone(t *testing.T) {
	folder := t.TempDir()
	first := start(t, folder, seed42)
	first.advance(5)
	must(0, first.store.wait())
	second := start(t, folder, noFlags)
	second.push("Restart")
	second.click(second.stock())
	wantSaved(t, folder, second.quit(), first.quit())
	start(t, folder, noFlags).wantState(second.State())
}

func TestAWindowThatOnlyLookedLeavesNoSecondGame(t *testing.T) {
	folder := t.TempDir()
	first := start(t, folder, seed42)
	first.advance(2)
	must(0, first.store.wait())
	second := start(t, folder, noFlags)
	first.advance(2)
	first.quit()
	second.quit()
	wantSaved(t, folder, start(t, folder, noFlags).quit())
}

func TestTheLastGameThatFitsTheFlagsOpens(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder, wish{variant: klondike.Vegas()})
	p.click(p.stock())
	vegas := p.quit()
	p = start(t, folder, seed42)
	p.advance(3)
	seeded := p.State()
	p.push("New")
	p.click(p.stock())
	last := p.quit()
	for _, tt := range []struct {
		wish
		want klondike.State
	}{{noFlags, last}, {wish{variant: klondike.Vegas()}, vegas}, {noFlags, vegas}, {seed42, seeded}} {
		p := start(t, folder, tt.wish)
		p.wantState(tt.want)
		p.quit()
	}
}

func TestEveryUnfinishedGameIsInTheMenu(t *testing.T) {
	folder := t.TempDir()
	var games []klondike.State
	for seed := range gamesOnPage + 2 {
		p := start(t, folder, wish{variant: klondike.Vegas(), seed: strconv.Itoa(seed)})
		p.click(p.stock())
		games = append(games, p.quit())
	}
	p := start(t, folder, noFlags)
	for _, oldest := range games {
		p.push("Games")
		p.push("Older")
		p.doubleClick(p.button("Vegas, at move"))
		p.wantState(oldest)
	}
}

func TestWonAndUntouchedGamesAreRemoved(t *testing.T) {
	folder := t.TempDir()
	p := start(t, folder, seed42)
	for range 3 {
		p.push("New")
	}
	p.switchTo(&deal{Game: klondike.NewGame(must(klondike.ParseState("draw3 -/-/-/-/-/-/- KC - QCKSKHKD 0")))})
	p.click(p.stock())
	p.push("Finish")
	wantSaved(t, folder, p.quit())

	p = start(t, folder, noFlags)
	if p.State().Won() || p.State().Variant() != klondike.DrawThree() {
		t.Errorf("after a win at draw 3, the game opens with %v", p.State())
	}
	wantSaved(t, folder, p.quit())
}

func TestNumberedFilesOfTheFirstFormatOpen(t *testing.T) {
	folder := t.TempDir()
	must(0, os.CopyFS(folder, os.DirFS("testdata")))
	want := saved(folder)
	p := start(t, folder, wish{variant: klondike.Vegas()})
	p.wantState(want[1])
	p.push("Games")
	p.push("Classic, at move")
	p.wantState(want[0])
	p.quit()
	wantSaved(t, folder, want...)
}

func TestAFileThatCannotBeReadIsReportedAndKept(t *testing.T) {
	for _, damaged := range []string{"", "null", "hello", `{"version":1,"start":"draw1 KS`, `{"version":99}`} {
		folder := t.TempDir()
		file := filepath.Join(folder, "desktop-1.json")
		must(0, os.WriteFile(file, []byte(damaged), 0o666))
		p := start(t, folder, noFlags)
		if !strings.Contains(p.message, file) {
			t.Errorf("%q: the game says %q", damaged, p.message)
		}
		p.click(p.stock())
		played := p.quit()
		start(t, folder, noFlags).wantState(played)
		if kept := string(must(os.ReadFile(file))); kept != damaged {
			t.Errorf("%q became %q", damaged, kept)
		}
	}
}

func TestASaveThatFailsIsReportedAndMadeUpFor(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "klondike")
	must(0, os.WriteFile(folder, nil, 0o666)) // a file, where the folder should be
	p := start(t, folder, seed42)
	p.click(p.stock())
	err := p.store.wait()
	if p.frame(); err == nil || p.failure == nil {
		t.Fatalf("the store says %v, and the window %v", err, p.failure)
	}
	must(0, os.Remove(folder))
	wantSaved(t, folder, p.quit())
}

func TestWithoutAFolderTheGameSaysSo(t *testing.T) {
	if p := start(t, "", seed42); p.message != "Games are not saved here." {
		t.Errorf("the game says %q", p.message)
	}
}
