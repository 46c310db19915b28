package interrupt

import (
	"context"
	"testing"
	"time"
)

// Under WebAssembly a loop on ctx.Err alone would never see the deadline.
func TestBusyLoopSeesADeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	for giveUp := time.Now().Add(time.Minute); Err(ctx) == nil; {
		if time.Now().After(giveUp) {
			t.Fatal("the deadline never came")
		}
	}
}
