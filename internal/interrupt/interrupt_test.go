//go:build wasm

package interrupt

import (
	"context"
	"testing"
	"time"
)

// Elsewhere the runtime preempts a busy loop, so this can fail only under
// WebAssembly, where a loop on ctx.Err alone would never see the deadline.
func TestBusyLoopSeesADeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	for giveUp := time.Now().Add(10 * time.Second); Err(ctx) == nil; {
		if time.Now().After(giveUp) {
			t.Fatal("the deadline never came")
		}
	}
}
