package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

func TestAGameGoesOnWhereItWasLeft(t *testing.T) {
	folder := t.TempDir()
	play := func(v klondike.Variant, seed string, noFlags bool) klondike.State {
		g := sized(must(open(folder, v, seed, noFlags)))
		click(g, corner(g, 0))
		return g.State()
	}
	first, other := play(klondike.Vegas(), "", false), play(klondike.Classic(), "7", false)
	for _, c := range []struct {
		variant klondike.Variant
		seed    string
		noFlags bool
		want    klondike.State
	}{
		{klondike.Classic(), "", true, first},
		{klondike.Vegas(), "", false, first},
		{klondike.Classic(), "7", false, other},
	} {
		if got := must(open(folder, c.variant, c.seed, c.noFlags)).State(); got != c.want {
			t.Errorf("%v %q opens %v, want %v", c.variant, c.seed, got, c.want)
		}
	}
	if got := must(load(filepath.Join(folder, "desktop-1.json"))).State(); got != first {
		t.Errorf("the file holds %v, want %v", got, first)
	}
}

func TestAFileThatCannotBeReadIsReportedAndKept(t *testing.T) {
	for _, damaged := range []string{"", "null", "hello", `{"version":1,"start":"draw1 KS`, `{"version":99}`} {
		folder := t.TempDir()
		file := filepath.Join(folder, "desktop-1.json")
		must(0, os.WriteFile(file, []byte(damaged), 0o666))
		g := sized(must(open(folder, klondike.Classic(), "", true)))
		if !strings.Contains(g.message, file) {
			t.Errorf("%q: the game says %q", damaged, g.message)
		}
		click(g, corner(g, 0))
		if kept := string(must(os.ReadFile(file))); kept != damaged {
			t.Errorf("%q became %q", damaged, kept)
		}
		if again := must(open(folder, klondike.Classic(), "", true)); again.State() != g.State() {
			t.Errorf("%q: the new game was not kept", damaged)
		}
	}
}
