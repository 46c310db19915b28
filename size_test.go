package klondike_test

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Tests come in three sizes. With -short the slow ones are left out. By default they try a
// part of their cases. With -long, as in .ci/run, they try all, and the statistical tests run too.

var long = flag.Bool("long", false, "run the slow tests in full, and the statistical ones")

// slowShare is the part of its cases that a slow test tries by default: one in so many.
const slowShare = 3

// slow marks a test that takes a third of a second or more.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
}

// onlyLong marks a test that needs hundreds of games, or millions of positions, to say anything.
func onlyLong(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	t.Parallel()
}

// part scales a slow test's number of cases, or of things that it must find.
func part(n int) int {
	if *long {
		return n
	}
	return n / slowShare
}

// checkSlow is rapid.Check for a slow test.
func checkSlow(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	slow(t)
	rapid.Check(t, func(t *rapid.T) {
		if *long || genRand(t).IntN(slowShare) == 0 {
			property(t)
		}
	})
}

// wantTried fails a property that held because it was hardly ever put to the test.
func wantTried(t *testing.T, tried, least int) {
	t.Helper()
	if testing.Short() {
		least = max(least/10, 1) // rapid then tries a fifth as many, which vary more
	}
	if tried < least {
		t.Errorf("only %d cases were tried, want at least %d", tried, least)
	}
}
