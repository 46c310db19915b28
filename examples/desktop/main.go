// Desktop is a small game of Klondike in Ebitengine, to copy and make your own.
// It only draws and listens: every rule comes from the library.
//
//	go -C examples/desktop run .
//	go -C examples/desktop run . -variant vegas -seed 42
//
// It goes on with an unfinished game that fits the flags, or else deals a new one.
package main

import (
	"bytes"
	"flag"
	"image"
	"log"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/klondike/klondike"
	"golang.org/x/image/font/gofont/gobold"
)

func main() {
	log.SetFlags(0)
	var variant klondike.Variant
	flag.TextVar(&variant, "variant", klondike.Classic(), "the `rules`, such as draw3, vegas, territory or territory-reserve")
	seed := flag.String("seed", "", "the deal to play (default a random one that can be won)")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; see -help", flag.Arg(0))
	}
	config, err := os.UserConfigDir()
	if err != nil {
		log.Fatal(err)
	}
	g, err := open(filepath.Join(config, "klondike"), variant, *seed, flag.NFlag() == 0)
	if err != nil {
		log.Fatal(err)
	}
	g.painter.font, err = text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Klondike")
	ebiten.SetWindowSize(960, 720)
	ebiten.SetWindowSizeLimits(480, 400, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetScreenClearedEveryFrame(false) // so that a frame at rest need not be drawn
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *game) Update() error {
	g.listen()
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
		g.table.size, g.needsPaint = size, true
		g.table.layOut(g.Game)
	}
	return size.X, size.Y
}
