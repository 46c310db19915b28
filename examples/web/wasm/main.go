//go:build js && wasm

// Wasm gives JavaScript a few functions, from JSON to JSON. The worker, which runs
// another copy, calls klondikeSearch, and the page calls the others.
package main

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/web/table"
)

func main() {
	expose("klondikePresets", func(struct{}) ([]table.Preset, error) { return table.Presets(), nil })
	expose("klondikePlay", new(table.Table).Do)
	expose("klondikePeek", table.Peek)
	expose("klondikeRead", func(l table.Link) (table.Reading, error) { return table.Read(l), nil })
	expose("klondikeSearch", table.Search)
	expose("klondikeDay", func(l table.Link) (table.Day, error) { return l.Day(), nil })

	stats := table.Stats{Storage: pageStorage{}}
	expose("klondikeTotals", func(v klondike.Variant) (table.Totals, error) { return stats.Totals(v), nil })
	expose("klondikeLoad", func(f table.File) (table.Loading, error) { return stats.Load(f), nil })
	expose("klondikeDays", func(struct{}) ([]table.Day, error) { return stats.Days(), nil })
	expose("klondikeIsWon", func(start klondike.State) (bool, error) { return stats.IsWon(start), nil })
	exposeAction("klondikeCount", stats.Count)
	exposeAction("klondikeGiveUp", stats.GiveUp)
	exposeAction("klondikeDropDamaged", stats.DropDamaged)
	exposeAction("klondikeReset", func(struct{}) { stats.Reset() })
	exposeAction("klondikeUpgrade", func(struct{}) { stats.Upgrade() })
	select {}
}

// exposeAction is expose for a function without a result.
func exposeAction[In any](name string, f func(In)) {
	expose(name, func(in In) (struct{}, error) {
		f(in)
		return struct{}{}, nil
	})
}

// expose makes f a global function, which returns {result}, {refusal} or {fault}.
func expose[In, Out any](name string, f func(In) (Out, error)) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		var in In
		var out Out
		var encoded []byte
		err := json.Unmarshal([]byte(args[0].String()), &in)
		if err == nil {
			out, err = f(in)
		}
		if err == nil {
			encoded, err = json.Marshal(out)
		}
		switch {
		case errors.As(err, new(table.Refusal)):
			return map[string]any{"refusal": err.Error()}
		case err != nil:
			return map[string]any{"fault": err.Error()}
		}
		return map[string]any{"result": string(encoded)}
	}))
}
