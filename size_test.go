package klondike_test

import (
	"testing"

	"github.com/klondike/klondike/internal/testsize"
	"pgregory.net/rapid"
)

// Tests come in three sizes. With -short the slow ones are left out. By default they try a
// part of their cases, and with -long all.

// slow marks a test that takes a third of a second or more.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
}

// checkSlow is rapid.Check for a slow test.
func checkSlow(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	slow(t)
	rapid.Check(t, func(t *rapid.T) {
		if *testsize.Long || genRand(t).IntN(testsize.Share) == 0 {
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

// wantTriedInFull is wantTried for checkSlow, whose few random cases without -long can miss a rare kind.
func wantTriedInFull(t *testing.T, tried, least int) {
	t.Helper()
	if *testsize.Long {
		wantTried(t, tried, least)
	}
}
