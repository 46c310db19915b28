// Desktop is a small game of Klondike in Ebitengine, to copy and make your own.
// It only draws and listens: every rule comes from the library.
//
//	go -C examples/desktop run .
//	go -C examples/desktop run . -variant vegas -seed 42
//
// It goes on with the last game that fits the flags, unless that game is won. Otherwise it deals a new one.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/klondike/klondike"
)

// A wish is the game that the flags ask for.
type wish struct {
	variant klondike.Variant
	seed    string // empty for any deal of the variant
	anyGame bool   // no flag was given
}

func main() {
	log.SetFlags(0)
	var want wish
	flag.TextVar(&want.variant, "variant", klondike.Classic(), "the `rules`, such as draw3, vegas, territory or territory-reserve")
	flag.StringVar(&want.seed, "seed", "", "the deal to play (default a random one that can be won)")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see -help", flag.Arg(0))
	}
	want.anyGame = flag.NFlag() == 0

	saves := new(store) // a browser has no configuration folder, and then nothing is saved
	if config, err := os.UserConfigDir(); err == nil {
		saves.folder = filepath.Join(config, "klondike")
	}
	g, err := open(saves, want)
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Klondike")
	ebiten.SetWindowSize(firstWindow.X, firstWindow.Y)
	ebiten.SetWindowSizeLimits(smallestWindow.X, smallestWindow.Y, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false) // so that a frame at rest need not be drawn
	if err := errors.Join(ebiten.RunGame(g), g.close()); err != nil {
		log.Fatal(err)
	}
}

// open goes on with the last game that fits a wish, or deals a new one.
func open(saves *store, want wish) (*game, error) {
	painter, err := newPainter()
	if err != nil {
		return nil, err
	}
	start, err := klondike.Deal(want.variant, want.seed)
	if err != nil {
		return nil, err
	}
	found := <-saves.tidy()
	last := slices.IndexFunc(found.deals, func(d *deal) bool {
		return want.anyGame || d.Start() == start || want.seed == "" && d.Start().Variant() == want.variant
	})
	var first *deal
	switch {
	case last >= 0 && !found.deals[last].View().Won():
		first = found.deals[last]
	case want.seed != "":
		first = newDeal(start)
	default:
		if last >= 0 {
			want.variant = found.deals[last].Start().Variant()
		}
		ctx, cancel := context.WithTimeout(context.Background(), dealPatience)
		defer cancel()
		start, _, err = klondike.DealWinnable(ctx, want.variant, rand.Text())
		if err != nil {
			return nil, fmt.Errorf("dealing: %w", err)
		}
		first = newDeal(start)
	}
	g := &game{store: saves, painter: painter, stopSearch: func() {}}
	g.table.size = firstWindow
	g.switchTo(first)
	if found.problem != nil {
		g.say(sentence(found.problem.Error()))
	}
	return g, nil
}

func (g *game) Update() error {
	g.follow(g.devices.contacts())
	g.readKeys()
	g.tick()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.needsPaint {
		g.painter.paint(screen, g)
		g.needsPaint = false
	}
}

// Layout asks for every pixel of the window, which keeps the cards sharp on a dense screen.
func (g *game) Layout(width, height int) (int, int) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	size := image.Pt(max(int(float64(width)*scale), 1), max(int(float64(height)*scale), 1))
	if size != g.table.size {
		g.resize(size)
	}
	return size.X, size.Y
}
