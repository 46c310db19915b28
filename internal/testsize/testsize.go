// Package testsize gives a package's tests the flag -long. With it, as in .ci/run, slow tests
// try all of their cases, and the statistical tests run too.
package testsize

import (
	"flag"
	"testing"
)

// Share is the part of its cases that a slow test tries without -long: one in so many.
const Share = 6

// Long is the flag -long.
var Long = flag.Bool("long", false, "run the slow tests in full, and the statistical ones")

// Part scales a slow test's number of cases, or of things that it must find. It rounds up, so that it never asks for none.
func Part(n int) int {
	if *Long {
		return n
	}
	return (n + Share - 1) / Share
}

// OnlyLong marks a test that needs hundreds of games, or millions of positions, to say anything.
func OnlyLong(t *testing.T) {
	if !*Long {
		t.Skip("needs -long")
	}
	t.Parallel()
}
