package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

var inWindow = flag.Bool("window", false, "play in a real window, which needs Linux with an X display, xdotool and openbox")

func TestAMoveInARealWindowIsThereOnTheNextStart(t *testing.T) {
	if !*inWindow {
		t.Skip("needs -window")
	}
	config := t.TempDir()
	program := filepath.Join(config, "desktop")
	run := func(name string, args ...string) string {
		out, err := exec.Command(name, args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s %v: %v\n%s", name, args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	// Alt+F4 needs a window manager. If the display has one already, openbox just ends.
	must(0, exec.CommandContext(t.Context(), "openbox").Start())
	run("go", "build", "-o", program, ".")

	model := dealt(t, klondike.Classic(), "42")
	model.resize(firstWindow)
	x, y := fmt.Sprint(model.stock().X), fmt.Sprint(model.stock().Y)

	for _, args := range [][]string{{"-seed", "42"}, nil} {
		game := exec.CommandContext(t.Context(), "timeout", append([]string{"120", program}, args...)...)
		game.Env = append(os.Environ(), "XDG_CONFIG_HOME="+config)
		game.Stderr = os.Stderr
		must(0, game.Start())
		// A search fails if a window vanishes under it, as the program's helper windows do.
		const search = "until xdotool search --onlyvisible --name '^Klondike$' 2>/dev/null; do sleep 1; done"
		window := run("timeout", "60", "sh", "-c", search)
		// Two draws, and one of them undone. The game reads its input once a frame, so each step lasts for a few.
		run("xdotool", "sleep", "3", "windowactivate", "--sync", window, "mousemove", "--window", window, x, y,
			"sleep", "1", "click", "1", "sleep", "1", "click", "1", "sleep", "1", "key", "ctrl+z", "sleep", "1", "key", "alt+F4")
		if err := game.Wait(); err != nil {
			t.Fatalf("with %q, the closed window ends with %v", args, err)
		}
		model.click(model.stock())
		wantSaved(t, filepath.Join(config, "klondike"), model.State())
	}
}
