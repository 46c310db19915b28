package main

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/klondike/klondike"
)

var (
	felt  = color.RGBA{22, 104, 64, 255}
	shade = color.RGBA{14, 76, 46, 255}
	faint = color.RGBA{70, 140, 100, 255}
	paper = color.RGBA{253, 251, 245, 255}
	black = color.RGBA{28, 28, 34, 255}
	red   = color.RGBA{196, 24, 36, 255}
	blue  = color.RGBA{40, 76, 150, 255}
	gold  = color.RGBA{255, 204, 51, 255}
)

// A painter draws the table. It makes the picture of a card once for each size.
type painter struct {
	font     *text.GoTextFaceSource
	size     image.Point
	pictures map[klondike.Card]*ebiten.Image // the zero Card has the back
}

func (p *painter) paint(screen *ebiten.Image, g *game) {
	t := &g.table
	if p.size != t.card {
		p.size, p.pictures = t.card, map[klondike.Card]*ebiten.Image{}
	}
	screen.Fill(felt)
	for _, s := range t.slots {
		p.panel(screen, t.cardAt(s.at), shade)
		p.write(screen, s.mark, middle(t.cardAt(s.at)), t.card.X*2/3, faint)
	}
	for i, b := range buttons {
		ink := faint
		if b.enabled(g) {
			ink = paper
		}
		p.panel(screen, t.button(i), shade)
		p.write(screen, b.label, middle(t.button(i)), t.pitch*15/100, ink)
	}
	p.write(screen, g.tally(), t.grid(len(buttons), 35).Add(image.Pt(t.card.X/2, 0)), t.pitch*15/100, paper)
	for h := resting; h <= held; h++ {
		for _, s := range t.spots {
			if s.height == h {
				p.place(screen, s.face, t.shownAt[s.id], g.isLit(s))
			}
		}
	}
	size := t.card.X / 4
	rows := p.wrap(g.message, size, t.size.X-size)
	p.write(screen, strings.Join(rows, "\n"), image.Pt(t.size.X/2, t.size.Y-size*(len(rows)+1)*6/10), size, gold)
}

func (p *painter) place(screen *ebiten.Image, face klondike.Card, at image.Point, lit bool) {
	if p.pictures[face] == nil {
		p.pictures[face] = p.picture(face)
	}
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	if lit {
		options.ColorScale.ScaleWithColor(gold)
	}
	screen.DrawImage(p.pictures[face], &options)
}

// The pips of a rank: how many lie down each side, and how far down those in the middle lie, in twelfths.
var (
	sidePips   = map[klondike.Rank]int{4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 4, 10: 4}
	middlePips = map[klondike.Rank][]int{2: {0, 12}, 3: {0, 6, 12}, 5: {6}, 7: {3}, 8: {3, 9}, 9: {6}, 10: {2, 10}}
)

func (p *painter) picture(c klondike.Card) *ebiten.Image {
	card, w := ebiten.NewImage(p.size.X, p.size.Y), p.size.X
	p.panel(card, card.Bounds(), black)
	p.panel(card, card.Bounds().Inset(max(w/100, 1)), paper)
	if c == 0 {
		p.panel(card, card.Bounds().Inset(w/16), blue)
		p.write(card, "♠ ♥\n♦ ♣", middle(card.Bounds()), w/4, paper)
		return card
	}
	rank, suit, ink := c.Rank().String(), c.Suit().Symbol(), black
	if c.Color() == klondike.Red {
		ink = red
	}
	p.write(card, rank+suit, image.Pt(w*(24+6*len(rank))/100, w*16/100), w*27/100, ink)
	pip := func(quarters, twelfths int) {
		p.write(card, suit, image.Pt(w*quarters/4, w*(48+6*twelfths)/100), w*32/100, ink)
	}
	for i, n := 0, sidePips[c.Rank()]; i < n; i++ {
		pip(1, 12*i/(n-1))
		pip(3, 12*i/(n-1))
	}
	for _, twelfths := range middlePips[c.Rank()] {
		pip(2, twelfths)
	}
	if body := image.Rect(w/8, w*38/100, w-w/8, p.size.Y-w/8); c.Rank() == klondike.Ace {
		p.write(card, suit, middle(body), w*8/10, ink)
	} else if c.Rank() >= klondike.Jack {
		p.panel(card, body, ink)
		p.write(card, rank+"\n"+suit, middle(body), w*36/100, gold)
	}
	return card
}

// panel fills a rectangle with round corners.
func (p *painter) panel(dst *ebiten.Image, r image.Rectangle, ink color.Color) {
	x0, y0, x1, y1, radius := float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y), float32(p.size.X)/14
	var path vector.Path
	path.MoveTo(x0+radius, y0)
	path.ArcTo(x1, y0, x1, y1, radius)
	path.ArcTo(x1, y1, x0, y1, radius)
	path.ArcTo(x0, y1, x0, y0, radius)
	path.ArcTo(x0, y0, x1, y0, radius)
	options := vector.DrawPathOptions{AntiAlias: true}
	options.ColorScale.ScaleWithColor(ink)
	vector.FillPath(dst, &path, nil, &options)
}

// write centres text on a point.
func (p *painter) write(dst *ebiten.Image, words string, at image.Point, size int, ink color.Color) {
	var options text.DrawOptions
	options.LayoutOptions = text.LayoutOptions{LineSpacing: 1.1 * float64(size), PrimaryAlign: text.AlignCenter, SecondaryAlign: text.AlignCenter}
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	options.ColorScale.ScaleWithColor(ink)
	text.Draw(dst, words, &text.GoTextFace{Source: p.font, Size: float64(size)}, &options)
}

// wrap breaks a sentence into rows that fit a width.
func (p *painter) wrap(sentence string, size, width int) (rows []string) {
	row, face := "", &text.GoTextFace{Source: p.font, Size: float64(size)}
	for word := range strings.FieldsSeq(sentence) {
		if wide, _ := text.Measure(row+word, face, 0); wide > float64(width) {
			rows, row = append(rows, row), ""
		}
		row += word + " "
	}
	return append(rows, row)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
