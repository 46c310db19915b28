package cards

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func where(keep func(Card) bool) (set Set) {
	for c := New(1, 0); c <= New(13, 3); c++ {
		if keep(c) {
			set |= c.Set()
		}
	}
	return set
}

func red(c Card) bool { return c.Suit() >= 2 }

// Each bit trick is checked against the sentence that it stands for.
func TestSetsAgreeWithTheirDefinitions(t *testing.T) {
	fits := func(c, under Card) bool { return c.Rank()+1 == under.Rank() && red(c) != red(under) }
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		s := Set(rng.Uint64()&rng.Uint64()) & All
		some := func(test func(c, of Card) bool) Set {
			return where(func(c Card) bool { return s&where(func(of Card) bool { return test(c, of) }) != 0 })
		}
		for name, pair := range map[string][2]Set{
			"Children":   {s.Children(), some(fits)},
			"Parents":    {s.Parents(), some(func(c, of Card) bool { return fits(of, c) })},
			"WithTwins":  {s.WithTwins(), some(func(c, of Card) bool { return c.Rank() == of.Rank() && red(c) == red(of) })},
			"WithHigher": {s.WithHigher(), some(func(c, of Card) bool { return c.Suit() == of.Suit() && c >= of })},
			"Pairs":      {s.Pairs(), where(func(c Card) bool { return s.Has(c) && s.Has(c.Twin()) })},
		} {
			if pair[0] != pair[1] {
				t.Fatalf("%s of %x is %x, want %x", name, s, pair[0], pair[1])
			}
		}
	}
}

func TestFoundations(t *testing.T) {
	for n := range 14 * 14 * 14 * 14 {
		height := [4]int{n % 14, n / 14 % 14, n / 196 % 14, n / 2744}
		home := where(func(c Card) bool { return c.Rank() <= height[c.Suit()] })
		if want := where(func(c Card) bool { return c.Rank() == height[c.Suit()]+1 }); home.Next() != want {
			t.Fatalf("%v: Next is %x, want %x", height, home.Next(), want)
		}
		for _, locked := range []bool{false, true} {
			want := where(func(c Card) bool {
				other := min(height[c.Suit()^2], height[c.Suit()^3])
				return other >= c.Rank()-2 && height[c.Suit()^1] >= c.Rank()-3 || locked && other >= c.Rank()-1
			})
			if got := home.Spent(locked); got != want {
				t.Fatalf("%v, locked %v: Spent is %x, want %x", height, locked, got, want)
			}
		}
	}
}

func TestText(t *testing.T) {
	for set := All; set != 0; set = set.Rest() {
		if c, err := Parse(strings.ToLower(set.First().String())); err != nil || c != set.First() {
			t.Errorf("%v came back as %v, %v", set.First(), c, err)
		}
	}
	if pile, err := ParseAll("10♥\uFE0F??aS"); err != nil || len(pile) != 3 || pile[0].String()+pile[1].String()+pile[2].String() != "TH??AS" {
		t.Errorf("got %v, %v", pile, err)
	}
}

func TestCensus(t *testing.T) {
	var count Census
	for set := All.Rest(); set != 0; set = set.Rest() {
		count.Add(set.First(), "here")
	}
	count.Add(New(13, 3), "there")
	if err, want := count.Check(), "KD appears twice, here and there; AC is missing"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
