package klondike_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

var _ rand.Source = (*Alea)(nil)

func first[T any](n int, next func() T) (values []T) {
	for range n {
		values = append(values, next())
	}
	return values
}

func TestAleaMatchesJavaScript(t *testing.T) {
	type vector struct {
		Seeds            []string
		Float64, Fract53 []float64
		Uint32           []uint32
		Millionth        float64
	}
	for _, row := range ReadRows(t, "alea.jsonl") {
		var want vector
		if err := json.Unmarshal([]byte(row[0]), &want); err != nil {
			t.Fatal(err)
		}
		fresh := func() *Alea { return NewAlea(want.Seeds[0], want.Seeds[1:]...) }
		got := vector{
			Seeds:   want.Seeds,
			Float64: first(len(want.Float64), fresh().Float64),
			Fract53: first(len(want.Fract53), fresh().Fract53),
			Uint32:  first(len(want.Uint32), fresh().Uint32),
		}
		a := fresh()
		for range 1_000_000 {
			got.Millionth = a.Float64()
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if got := fresh().Uint64(); got != uint64(want.Uint32[0])<<32|uint64(want.Uint32[1]) {
			t.Errorf("Uint64 of %q = %#x, want the words %x", want.Seeds, got, want.Uint32[:2])
		}
	}
}

func TestAleaSaveAndRestore(t *testing.T) {
	for _, a := range []*Alea{new(Alea), NewAlea("42")} {
		for range 100 {
			var restored Alea
			if err := json.Unmarshal(must(json.Marshal(a)), &restored); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(first(5, a.Uint32), first(5, restored.Uint32)); diff != "" {
				t.Fatalf("(-saved +restored):\n%s", diff)
			}
		}
	}
}

func TestAleaZeroValue(t *testing.T) {
	if diff := cmp.Diff(first(5, NewAlea("").Uint32), first(5, new(Alea).Uint32)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAleaRefusesBadState(t *testing.T) {
	const ones = "0.9999999997671694,"
	for text, want := range map[string]string{
		"[0,0,0,0]":                           "same number for ever",
		"[" + ones + ones + ones + "2091638]": "same number for ever",
		"[0.1,0,0,1]":                         "s0 must be",
		"[0,NaN,0,1]":                         "s1 must be",
		"[0,0,1,1]":                           "s2 must be",
		"[0,0,0,2091639]":                     "c must be",
		"[0,0,1]":                             "four numbers",
		"":                                    "empty",
	} {
		a := NewAlea("1")
		wantError(t, a.UnmarshalText([]byte(text)), want)
		if *a != *NewAlea("1") {
			t.Errorf("refusing %q changed the generator", text)
		}
	}
}

func TestNilGeneratorsStandForTheZeroAlea(t *testing.T) {
	v := must(Deal(Classic(), "1")).View()
	for _, r := range []interface {
		rand.Source
		Float64() float64
	}{nil, (*Alea)(nil), (*rand.Rand)(nil)} {
		if NewDeck().Shuffled(r) != NewDeck().Shuffled(new(Alea)) || v.Sample(r) != v.Sample(new(Alea)) {
			t.Errorf("a nil %T gives other cards", r)
		}
	}
}
