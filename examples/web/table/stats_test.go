package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

func (t Totals) String() string {
	best := int64(-1)
	if t.Best != nil {
		best = *t.Best
	}
	return fmt.Sprintf("%d of %d, streak %d, best %d, bank %d, damaged %v", t.Won, t.Played, t.Streak, best, t.Bank, t.Damaged)
}

func vegasDeal(seed int) klondike.State {
	return must(klondike.Deal(klondike.Vegas(), strconv.Itoa(seed)))
}

// An event is a move in a deal, or else the giving up of a game.
type event struct {
	deal    int
	gaveUp  bool
	won     bool
	money   klondike.Points
	seconds int64
}

// A model is the plain way to keep statistics: every event, by its time.
type model map[Time]event

// last returns the time of the last event of some kind, or 0.
func (m model) last(kind func(event) bool) (last Time) {
	for at, e := range m {
		if kind(e) {
			last = max(last, at)
		}
	}
	return last
}

func (m model) lastMove(deal int) Time {
	return m.last(func(e event) bool { return !e.gaveUp && e.deal == deal })
}

// firstWin returns the time of a deal's first win, or 0.
func (m model) firstWin(deal int) (first Time) {
	for at, e := range m {
		if e.won && e.deal == deal && (first == 0 || at < first) {
			first = at
		}
	}
	return first
}

const modelDeals = 6

func (m model) isBeingPlayed(deal int) bool {
	since := m.last(func(e event) bool { return e.gaveUp })
	for other := range modelDeals {
		since = max(since, m.firstWin(other))
	}
	return m.firstWin(deal) == 0 && m.lastMove(deal) > since
}

func (m model) move(now Time, e event) {
	for other := range modelDeals {
		if m.firstWin(e.deal) == 0 && other != e.deal && m.isBeingPlayed(other) {
			m[now-1] = event{gaveUp: true}
		}
	}
	if m.firstWin(e.deal) == 0 {
		m[now] = e
	}
}

func (m model) totals() (t Totals) {
	for deal := range modelDeals {
		switch {
		case m.firstWin(deal) > 0:
			t.Played, t.Won, t.Bank = t.Played+1, t.Won+1, t.Bank+208
		case m.lastMove(deal) > 0:
			most := klondike.Points(-52)
			for _, e := range m {
				if !e.gaveUp && e.deal == deal {
					most = max(most, e.money)
				}
			}
			t.Played, t.Bank = t.Played+1, t.Bank+most
		}
		if m.firstWin(deal) > m.last(func(e event) bool { return e.gaveUp }) {
			t.Streak++
		}
	}
	for _, e := range m {
		if e.won && (t.Best == nil || e.seconds < *t.Best) {
			t.Best = &e.seconds
		}
	}
	return t
}

func TestStatisticsAgreeWithAPlainModel(t *testing.T) {
	type browser struct {
		stored File
		model  model
	}
	streaks := 0
	for seed := range uint64(200) {
		rng, browsers := rand.New(rand.NewPCG(seed, 0)), []browser{{File{}, model{}}, {File{}, model{}}}
		files := []browser{{File{}, model{}}}
		for now := Time(10); now < 500; now += 10 {
			b, deal := browsers[rng.IntN(2)], rng.IntN(modelDeals)
			stats, standing := Stats{b.stored}, Standing{Start: vegasDeal(deal), Seconds: 1 + rng.Int64N(900), Now: now, Money: -52}
			switch action := rng.IntN(20); {
			case action < 11: // a move, a restart or a win
				if standing.Won = action < 3; standing.Won {
					standing.Money = 208
				} else if action > 4 {
					standing.Money += 5 * klondike.Points(rng.IntN(30))
				}
				stats.Count(standing)
				b.model.move(now, event{deal: deal, won: standing.Won, money: standing.Money, seconds: standing.Seconds})
			case action < 14:
				if stats.GiveUp(standing); b.model.isBeingPlayed(deal) {
					b.model[now] = event{gaveUp: true}
				}
			case action < 15:
				stats.Reset()
				clear(b.model)
			case action < 17:
				files = append(files, browser{maps.Clone(b.stored), maps.Clone(b.model)})
			default:
				file, before := files[rng.IntN(len(files))], b.model.totals().String()
				maps.Copy(b.model, file.model)
				if l := stats.Load(maps.Clone(file.stored)); l.Damaged > 0 || (l.Changed > 0) != (b.model.totals().String() != before) {
					t.Fatalf("seed %d at %d: the load says %+v", seed, now, l)
				}
			}
			got, want := stats.Totals(klondike.Vegas()), b.model.totals()
			if streaks += int(want.Streak / 2); got.String() != want.String() {
				t.Fatalf("seed %d at %d: got %v, want %v", seed, now, got, want)
			}
		}
	}
	if streaks < 100 {
		t.Errorf("there were only %d streaks", streaks)
	}
}

// An oldBrowser keeps running totals, and marks each save as counted, as the release with the first file of games did.
type oldBrowser struct {
	totals struct {
		Totals
		Unfinished bool `json:"unfinished"`
	}
	saves map[int]oldSave
}

type oldSave struct {
	Game    string          `json:"game"`
	When    Time            `json:"when"`
	Counted string          `json:"counted"`
	Banked  klondike.Points `json:"banked"`
}

func (b *oldBrowser) count(deal int, g Standing) {
	t, save := &b.totals, b.saves[deal]
	if save.Counted == "won" {
		return
	}
	if save.Counted == "" {
		if t.Played++; t.Unfinished {
			t.Streak = 0
		}
	}
	g.Money = max(g.Money, cmp.Or(save.Banked, g.Money)) // this player never goes back
	t.Unfinished, t.Bank, save.Counted = !g.Won, t.Bank+g.Money-save.Banked, "played"
	if g.Won {
		t.Won, t.Streak, t.Best, save.Counted = t.Won+1, t.Streak+1, least(t.Best, &g.Seconds), "won"
	}
	b.saves[deal] = oldSave{string(must(json.Marshal(klondike.NewGame(g.Start)))), g.Now, save.Counted, g.Money}
}

func (b *oldBrowser) storage() File {
	f := File{totalsPrefix + klondike.Vegas().String(): string(must(json.Marshal(b.totals)))}
	for deal, save := range b.saves {
		f[fmt.Sprint("game:seed=", deal)] = string(must(json.Marshal(save)))
	}
	return f
}

// One player goes on through an update. A twin also loads the player's own earlier files, of
// both releases, which must never change a total, then or later.
func TestAnEarlierFileOfTheSameBrowserChangesNothing(t *testing.T) {
	for seed := range uint64(300) {
		rng, old, files := rand.New(rand.NewPCG(seed, 0)), oldBrowser{saves: map[int]oldSave{}}, []File{{}}
		move := func(now Time) (int, Standing) {
			deal := rng.IntN(10)
			g := Standing{Start: vegasDeal(deal), Now: now, Money: -52 + 5*klondike.Points(rng.IntN(30))}
			if rng.IntN(4) == 0 {
				g.Won, g.Money, g.Seconds = true, 208, 1+rng.Int64N(900)
			}
			return deal, g
		}
		for now := Time(10); now < 150; now += 10 {
			old.count(move(now))
			files = append(files, old.storage())
		}
		player, twin := Stats{old.storage()}, Stats{old.storage()}
		player.Upgrade()
		twin.Upgrade()
		wantTotals := func(s Stats, want Totals, when string) {
			if got := s.Totals(klondike.Vegas()); got.String() != want.String() {
				t.Fatalf("seed %d, %s: got %v, want %v", seed, when, got, want)
			}
		}
		wantTotals(player, old.totals.Totals, "after the update")
		for now := Time(200); now < 350; now += 10 {
			twin.Load(maps.Clone(files[rng.IntN(len(files))]))
			_, g := move(now)
			player.Count(g)
			twin.Count(g)
			wantTotals(twin, player.Totals(klondike.Vegas()), fmt.Sprint("at ", now))
			files = append(files, maps.Clone(player.Storage.(File)))
		}
		fresh := Stats{File{}}
		for _, i := range rng.Perm(len(files)) {
			fresh.Load(maps.Clone(files[i]))
		}
		wantTotals(fresh, player.Totals(klondike.Vegas()), "in a new browser")
	}
}

func TestTheBankNeedsNoClock(t *testing.T) {
	s := Stats{File{}}
	s.Count(Standing{Start: vegasDeal(1), Money: -47, Now: 9000})
	earlier := maps.Clone(s.Storage.(File))
	s.Count(Standing{Start: vegasDeal(1), Money: -12, Now: 5000})
	if s.Load(earlier); s.Totals(klondike.Vegas()).Bank != -12 {
		t.Errorf("got %v", s.Totals(klondike.Vegas()))
	}
}

func TestWhatIsCounted(t *testing.T) {
	begun := Standing{Money: -12}
	for name, tt := range map[string]struct {
		moves []Standing
		want  string
	}{
		"the rest plays itself":     {[]Standing{begun, {Won: true, Money: 100, Seconds: 70}}, "1 of 1, streak 1, best 70, bank 208"},
		"a second win":              {[]Standing{{Won: true, Seconds: 70}, {Won: true, Seconds: 9, WonBefore: true}}, "1 of 1, streak 1, best 70, bank 208"},
		"a win from before a reset": {[]Standing{{WonBefore: true}, {Won: true, Seconds: 70, WonBefore: true}}, "0 of 0, streak 0, best -1, bank 0"},
		"a worse try":               {[]Standing{begun, {Money: -52}}, "0 of 1, streak 0, best -1, bank -12"},
	} {
		s := Stats{File{}}
		for i, g := range tt.moves {
			g.Start, g.Now = vegasDeal(1), Time(10+i)
			s.Count(g)
		}
		if got := s.Totals(klondike.Vegas()).String(); got != tt.want+", damaged false" {
			t.Errorf("%s: got %s, want %s", name, got, tt.want)
		}
	}
}

func TestToWinAnOlderGameEndsTheStreak(t *testing.T) {
	s := Stats{File{}}
	for i, g := range []Standing{{Start: vegasDeal(1)}, {Start: vegasDeal(2), Won: true}, {Start: vegasDeal(3)}, {Start: vegasDeal(1), Won: true}} {
		g.Now = Time(10 + 10*i)
		s.Count(g)
	}
	if got := s.Totals(klondike.Vegas()); got.Won != 2 || got.Streak != 1 {
		t.Errorf("got %v", got)
	}
}

// dailyLink returns the link of a day's deal, as the page finds it.
func dailyLink(t *testing.T, v klondike.Variant, day string) Link {
	return must(deal(t.Context(), v, Winnable, day))
}

func TestOnlyTheFirstDealThatCanBeWonIsADays(t *testing.T) {
	for seed, want := range map[string]Day{"2026-03-01": "2026-03-01", "2026-03-03": "", "2026-03-03#1": "2026-03-03", "2026-03-03#99": "", "2026-02-30": ""} {
		if got := seedLink(klondike.Territory(), seed).Day(); got != want {
			t.Errorf("%s: got %q", seed, got)
		}
	}
	typed := seedLink(klondike.Classic(), "2026-12-20#6")
	s := Stats{File{"game:" + string(typed): `{"won":true}`}}
	s.Count(Standing{Start: must(typed.deal()), Link: typed, Won: true, Now: 1})
	if s.Upgrade(); len(s.Days()) > 0 {
		t.Errorf("a typed seed has won %v", s.Days())
	}
}

func TestDaysStayWonWithoutTheirSaves(t *testing.T) {
	name := func(day string) string { return "game:" + string(dailyLink(t, klondike.Vegas(), day)) }
	s := Stats{File{
		name("2026-03-01"): `{"counted":"won"}`, name("2026-03-02"): `{"won":true}`, name("2026-03-03"): "{",
		name("2026-03-04"): `{"won":false}`, "game:seed=7": `{"won":true}`,
	}}
	s.Count(Standing{Start: must(dailyLink(t, klondike.Vegas(), "2026-03-03").deal()), Won: true, Now: 1}) // without a link, as an earlier release did
	s.Upgrade()
	s.Count(Standing{Start: vegasDeal(1), Link: dailyLink(t, klondike.Classic(), "2026-03-05"), Won: true, Now: 2})
	for _, name := range s.Storage.Names("game:") {
		s.Storage.Remove(name)
	}
	s.Reset()
	loaded := Stats{File{}}
	loaded.Load(s.Storage.(File))
	if got := fmt.Sprint(loaded.Days()); got != "[2026-03-01 2026-03-02 2026-03-03 2026-03-05]" {
		t.Errorf("got %s", got)
	}
}

// storedIn returns the storage that a release left, or saved to a file.
func storedIn(name string) File {
	var bare map[string]string
	var file struct{ Storage map[string]string }
	data := must(os.ReadFile("../testdata/" + name))
	if must(0, json.Unmarshal(data, &file)); file.Storage == nil {
		must(0, json.Unmarshal(data, &bare))
		file.Storage = bare
	}
	stored := File{}
	for key, text := range file.Storage {
		stored[strings.TrimPrefix(key, "klondike.")] = text
	}
	return stored
}

func TestRunningTotalsOpenAndAreRepaired(t *testing.T) {
	for _, tt := range []struct{ file, variant, want string }{
		{"storage.json", "draw3", "0 of 0, streak 0, best -1, bank 0"},
		{"storage-2.json", "draw1", "2 of 2, streak 2, best 4, bank 0"},
		{"storage-2.json", "draw3-passes3", "0 of 1, streak 0, best -1, bank 0"},
		{"games-3.json", "draw3", "0 of 2, streak 0, best -1, bank 0"},
		{"games-3.json", "draw1", "1 of 1, streak 1, best 10, bank 0"},          // stored as 2 of 1
		{"games-3.json", "faceup-reserve", "1 of 1, streak 1, best 5, bank 0"},  // as 1 of 0
		{"games-3.json", "draw3-passes3", "1 of 1, streak 1, best 8, bank 208"}, // with no streak, and a debt
	} {
		upgraded, loaded, v := Stats{storedIn(tt.file)}, Stats{File{}}, must(klondike.ParseVariant(tt.variant))
		upgraded.Upgrade()
		loaded.Load(storedIn(tt.file))
		for range 2 {
			for _, s := range []Stats{upgraded, loaded} {
				if got := s.Totals(v).String(); got != tt.want+", damaged false" {
					t.Errorf("%+v: got %s", tt, got)
				}
				s.Load(storedIn(tt.file))
				s.Load(maps.Clone(upgraded.Storage.(File)))
			}
		}
	}
}

func TestNoDealOfABalanceIsCountedAgain(t *testing.T) {
	// Eight more deals have been played, and their saves forgotten.
	stored := storedIn("storage-2.json")
	stored["stats:draw3-passes3"] = `{"played":9,"won":4,"streak":3,"best":70,"unfinished":true,"bank":100}`
	s, begun := Stats{stored}, must(klondike.Deal(klondike.Vegas(), "the end."))
	s.Upgrade()
	for i, tt := range []struct {
		Standing
		want string
	}{
		{Standing{Start: begun, Money: -42}, "4 of 9, streak 3, best 70, bank 58"},
		{Standing{Start: begun, Money: 208, Won: true, Seconds: 60}, "5 of 9, streak 4, best 60, bank 308"},
		{Standing{Start: vegasDeal(1), Money: -52}, "5 of 10, streak 4, best 60, bank 256"},
		{Standing{Start: vegasDeal(2), Money: -52}, "5 of 11, streak 0, best 60, bank 204"},
	} {
		tt.Now = 2e12 + 10*Time(i)
		s.Count(tt.Standing)
		s.Load(storedIn("storage-2.json")) // an older file of the same browser
		if got := s.Totals(klondike.Vegas()).String(); got != tt.want+", damaged false" {
			t.Errorf("step %d: got %s, want %s", i, got, tt.want)
		}
	}
}

func TestDamageIsKeptAndLeftOut(t *testing.T) {
	v := klondike.Vegas()
	for _, name := range []string{pageName(v, idOf(vegasDeal(1))), headerName(v), totalsPrefix + v.String()} {
		s := Stats{File{name: "{not a result"}}
		s.Upgrade()
		s.Count(Standing{Start: vegasDeal(1), Money: -52, Now: 1})
		s.GiveUp(Standing{Start: vegasDeal(1), Now: 2})
		if got := s.Totals(v); !got.Damaged || got.Played != 1 || !strings.Contains(s.Storage.Get(name), "{not a result") {
			t.Errorf("%s: got %v, and it holds %q", name, got, s.Storage.Get(name))
		}
		if s.DropDamaged(v); s.Totals(v).Damaged || s.Totals(v).Played != 1 {
			t.Errorf("%s: after the damage is dropped, got %v", name, s.Totals(v))
		}
	}
}

// tenYears returns the statistics of ten games a day.
func tenYears() Stats {
	s, r := Stats{File{}}, record{results: map[dealID]result{}}
	for game := range 36_525 {
		r.results[idOf(vegasDeal(game))] = result{play: play{stage: played + stage(game%2), at: 2e12 + Time(game), seconds: 1500, money: -52}}
	}
	s.add(klondike.Vegas(), r)
	return s
}

// Browsers allow at least two and a half million characters.
func TestTenYearsFitInStorage(t *testing.T) {
	s, size := tenYears(), 0
	for name, text := range s.Storage.(File) {
		size += len(name) + len(text)
	}
	if got := s.Totals(klondike.Vegas()); size > 1_100_000 || got.Played != 36_525 {
		t.Errorf("%v takes %d characters", got, size)
	}
}

func BenchmarkTenYears(b *testing.B) {
	s, start := tenYears(), vegasDeal(0)
	b.Run("totals", func(b *testing.B) {
		for b.Loop() {
			s.Totals(klondike.Vegas())
		}
	})
	b.Run("move", func(b *testing.B) {
		for b.Loop() {
			s.Count(Standing{Start: start, Now: 3e12})
		}
	})
}

func TestABalanceFromBefore1970Loads(t *testing.T) {
	for _, at := range []string{"-1", "-5"} {
		s := Stats{File{}}
		s.Load(File{headerName(klondike.Vegas()): `{"balance":{"bank":7,"at":` + at + `}}`})
		if got := s.Totals(klondike.Vegas()); got.Bank != 7 {
			t.Errorf("at %s: got %v", at, got)
		}
	}
}
