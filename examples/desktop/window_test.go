package main

import (
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klondike/klondike"
)

var inWindow = flag.Bool("window", false, "play in a real window, which needs Linux with an X display and xdotool")

func TestAMoveInARealWindowIsThereOnTheNextStart(t *testing.T) {
	if !*inWindow {
		t.Skip("needs -window")
	}
	config := t.TempDir()
	program, file := filepath.Join(config, "desktop"), filepath.Join(config, "klondike", "desktop-1.json")
	run := func(name string, args ...string) string {
		out, err := exec.Command(name, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s %v: %v\n%s", name, args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	run("go", "build", "-o", program, ".")

	model := dealt(t, klondike.Classic(), "42")
	model.table.size = image.Pt(960, 720)
	model.table.layOut(model.Game)
	stock := middle(model.table.cardAt(model.table.slots[0].at))

	for _, args := range [][]string{{"-seed", "42"}, nil} {
		game := exec.CommandContext(t.Context(), program, args...)
		game.Env, game.Stderr = append(os.Environ(), "XDG_CONFIG_HOME="+config), os.Stderr
		must(0, game.Start())
		window := run("timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "^Klondike$")
		// The game reads the pointer once a frame, so a click must last for a few.
		run("xdotool", "sleep", "2", "mousemove", "--window", window, fmt.Sprint(stock.X), fmt.Sprint(stock.Y),
			"sleep", "0.5", "mousedown", "1", "sleep", "0.5", "mouseup", "1")
		click(model, stock)
		for waited := 0; must(load(file)).State() != model.State(); waited++ {
			if waited == 300 {
				t.Fatalf("with %q, the save holds %v, want %v", args, must(load(file)).State(), model.State())
			}
			time.Sleep(100 * time.Millisecond)
		}
		must(0, game.Process.Kill())
		_ = game.Wait() // which reports the kill
	}
}
