// Package interrupt is how every search asks whether its context has ended.
package interrupt

import (
	"context"
	"runtime"
)

// Err returns ctx.Err(). Call it instead, at least every few milliseconds.
//
// WebAssembly has one thread and no preemption, so the timer behind a deadline
// cannot fire until the running goroutine gives way. Err gives way.
func Err(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err()
}
