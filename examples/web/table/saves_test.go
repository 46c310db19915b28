package table

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

// keep stores a game under a name of its own, as the page does with each try and each game of a file.
func keep(stored File, link Link, save string, seconds int, when Time) {
	entry := map[string]any{"game": save, "seconds": seconds, "when": when}
	stored[fmt.Sprint("game:", link, "&copy=", len(stored))] = string(must(json.Marshal(entry)))
}

// bankOfSaves works out the bank by counting the cards that each save has ever had on the foundations.
func bankOfSaves(stored File) (bank klondike.Points) {
	most := map[klondike.State]int{}
	for _, name := range stored.Names("game:") {
		var entry struct{ Game string }
		var g klondike.Game
		must(0, json.Unmarshal([]byte(stored[name]), &entry))
		must(0, json.Unmarshal([]byte(entry.Game), &g))
		for moves := range g.HistoryLen() + 1 {
			must(0, g.Seek(moves))
			most[g.Start()] = max(most[g.Start()], g.State().Len(klondike.Foundations))
		}
	}
	for _, cards := range most {
		bank += klondike.Points(5*cards - 52)
	}
	return bank
}

// Three browsers, whose clocks disagree, play a few deals, lose their data and load each other's files.
func TestTheBankAgreesWithTheSaves(t *testing.T) {
	earned := 0
	for seed := range uint64(25) {
		rng, browsers, files := rand.New(rand.NewPCG(seed, 0)), []File{{}, {}, {}}, []File{{}}
		for step := range 25 {
			stored := browsers[rng.IntN(len(browsers))]
			switch action := rng.IntN(10); {
			case action < 5:
				var table Table
				link, now := seedLink(klondike.Vegas(), fmt.Sprint(rng.IntN(3))), Time(1000+rng.IntN(1000))
				reply := must(table.Do(Request{Verb: Open, Link: link}))
				for _, r := range append(make([]Request, 1+rng.IntN(40)), []Request{{Verb: Undo}, {Verb: Restart}}[:rng.IntN(3)]...) {
					if moves := table.game.View().AppendUseful(nil); r.Verb == "" && len(moves) > 0 {
						r = Request{Verb: Play, Move: moves[rng.IntN(min(len(moves), 2))], AutoPlay: true}
					} else if r.Verb == "" {
						continue
					}
					reply = must(table.Do(r))
					Stats{stored}.Count(Standing{Start: reply.Start, Money: *reply.Money, Now: now})
				}
				keep(stored, link, reply.Save, 1, now)
			case action < 6:
				clear(stored)
			case action < 8:
				files = append(files, maps.Clone(stored))
			default:
				file := files[rng.IntN(len(files))]
				Stats{stored}.Load(maps.Clone(file))
				for _, name := range file.Names("game:") {
					stored[fmt.Sprint(name, step)] = file[name]
				}
			}
			got, want := Stats{stored}.Totals(klondike.Vegas()), bankOfSaves(stored)
			if got.Bank != want {
				t.Fatalf("seed %d, step %d: the bank is %d, and the saves come to %d", seed, step, got.Bank, want)
			}
			if want != klondike.Points(-52*got.Played) {
				earned++
			}
		}
	}
	if earned < 200 {
		t.Errorf("only %d banks had earned anything", earned)
	}
}

// Earlier releases stored the money of a deal's latest move, and did not count an offer to finish, or not its time.
func TestResultsOfEarlierReleasesCatchUpWithTheirSaves(t *testing.T) {
	link := dailyLink(t, klondike.Vegas(), "2026-03-01")
	g := klondike.NewGame(must(link.deal()))
	var begun, atOffer string
	for _, m := range must(klondike.Solve(t.Context(), g.State(), klondike.Limits{})).Moves {
		must(0, g.Play(m))
		if save := string(must(json.Marshal(g))); g.State().Len(klondike.Foundations) == 2 && begun == "" {
			begun = save
		} else if g.State().AutoFinish() != nil && atOffer == "" {
			atOffer = save
		}
	}
	for _, tt := range []struct {
		save string
		play
		want string
	}{
		{begun, play{stage: played, at: 5, money: -52}, "0 of 1, streak 0, best -1, bank -42, damaged false []"},
		{atOffer, play{stage: played, at: 5, money: 13}, "1 of 1, streak 1, best 90, bank 208, damaged false [2026-03-01]"},
		{atOffer, play{stage: won, at: 5, money: 208}, "1 of 1, streak 1, best 90, bank 208, damaged false [2026-03-01]"},
	} {
		old := File{}
		keep(old, link, tt.save, 90, 5)
		Stats{old}.putResults(klondike.Vegas(), map[dealID]result{idOf(g.Start()): {play: tt.play}})
		upgraded, loaded := Stats{maps.Clone(old)}, Stats{File{}}
		upgraded.Upgrade()
		loaded.Load(old)
		for _, s := range []Stats{upgraded, loaded} {
			if got := fmt.Sprint(s.Totals(klondike.Vegas()), " ", s.Days()); got != tt.want {
				t.Errorf("%+v: got %s, want %s", tt.play, got, tt.want)
			}
		}
	}
}

// A fullStorage refuses the texts whose names have some ending.
type fullStorage struct {
	File
	refused string
}

func (s fullStorage) Set(name, text string) bool {
	return !strings.HasSuffix(name, s.refused) && s.File.Set(name, text)
}

func TestRunningTotalsAreKeptUntilAllOfTheirRecordIsStored(t *testing.T) {
	v := klondike.Vegas()
	whole := Stats{storedIn("games-3.json")}
	whole.Upgrade()
	names := whole.Storage.Names(headerName(v))
	if len(names) < 2 {
		t.Fatalf("want a header and a page, got %q", names)
	}
	for _, refused := range names {
		stored := storedIn("games-3.json")
		if (Stats{fullStorage{stored, refused}}).Upgrade(); stored[totalsPrefix+v.String()] == "" {
			t.Errorf("the totals were removed, though %s was not stored", refused)
		}
		// On the next visit there is room.
		if (Stats{stored}).Upgrade(); (Stats{stored}).Totals(v).String() != whole.Totals(v).String() {
			t.Errorf("after %s was refused, got %v, want %v", refused, Stats{stored}.Totals(v), whole.Totals(v))
		}
	}
}

// Each file has a daily deal that was won, a game that was left at the offer to finish, and
// a Vegas game that was restarted at −$22. Never change them.
func TestTheFilesOfTheLastTwoReleasesOpen(t *testing.T) {
	for _, file := range []string{"games-4.json", "games-5.json"} {
		upgraded, loaded := Stats{storedIn(file)}, Stats{File{}}
		upgraded.Upgrade()
		loaded.Load(storedIn(file))
		for _, s := range []Stats{upgraded, loaded} {
			for v, want := range map[klondike.Variant]string{
				klondike.Classic():          "1 of 1, streak 1, best 2, bank 0",
				klondike.Vegas():            "0 of 1, streak 0, best -1, bank -22",
				klondike.TerritoryReserve(): "1 of 1, streak 1, best 1, bank 0",
			} {
				if got := s.Totals(v).String(); got != want+", damaged false" || fmt.Sprint(s.Days()) != "[2026-12-31]" {
					t.Errorf("%s, %v: got %s and the days %v, want %s", file, v, got, s.Days(), want)
				}
			}
		}
	}
}

func TestASaveThatWasWonBeforeAResetRaisesNoResult(t *testing.T) {
	s := Stats{storedIn("games-5.json")}
	s.Reset()
	var start klondike.State
	for stored := range savesIn(s.Storage) {
		if stored.Start.Variant() == klondike.TerritoryReserve() {
			start = stored.Start
		}
	}
	s.Count(Standing{Start: start, Now: 3e12}) // as a release did that counted such a game afresh
	if s.Upgrade(); s.IsWon(start) {
		t.Errorf("got %v", s.Totals(start.Variant()))
	}
}
