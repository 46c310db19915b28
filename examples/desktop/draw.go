package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/klondike/klondike"
	"golang.org/x/image/font/gofont/gobold"
)

// A painter draws the window. It makes the picture of a card once for each size.
type painter struct {
	*table
	font        *text.GoTextFaceSource
	pictures    map[klondike.Card]*ebiten.Image // the zero Card has the back
	pictureSize image.Point
}

func newPainter() (*painter, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	return &painter{font: font}, err
}

func (p *painter) paint(screen *ebiten.Image, g *game) {
	p.table = &g.table
	screen.Fill(felt)
	if g.menu == nil {
		p.paintSlots(screen, g.View())
		p.paintCards(screen, g.litMove())
	}
	p.paintMessage(screen, g)
	for _, b := range g.buttons {
		p.paintButton(screen, b)
	}
}

func (p *painter) paintSlots(screen *ebiten.Image, v klondike.View) {
	for _, s := range p.slots {
		area := p.cardAt(s.at)
		p.panel(screen, area, shade)
		switch {
		case s.pile == klondike.Stock:
			p.write(screen, stockMark(v), area, p.px(stockMarkText), faint)
		case s.pile == klondike.Foundations:
			p.write(screen, s.suit.Symbol(), area, p.px(suitMarkText), faint)
		case s.pile.IsColumn():
			above := image.Rect(area.Min.X, area.Min.Y-p.em(numbersHeight), area.Max.X, area.Min.Y)
			p.write(screen, fmt.Sprint(int(s.pile)), above, p.em(smallText), paper)
		}
	}
}

// stockMark says what a click on the empty stock does.
func stockMark(v klondike.View) string {
	_, err := v.TapStock()
	switch passes := v.Variant().Passes; {
	case err != nil && v.Len(klondike.Waste) > 0:
		return "No\npass\nleft"
	case err != nil:
		return "Empty"
	case passes > 0:
		return fmt.Sprintf("Redeal\n%d left", passes-1-v.Redeals())
	}
	return "Redeal"
}

// paintCards draws the cards. For a hint it tints the card to move, and rings the place to put it.
func (p *painter) paintCards(screen *ebiten.Image, lit klondike.Move) {
	for l := resting; l <= held; l++ {
		for _, c := range p.cards {
			if c.layer != l {
				continue
			}
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(float64(p.shownAt[c.ID].X), float64(p.shownAt[c.ID].Y))
			if c.Face.IsValid() && c.Face == lit.Card {
				options.ColorScale.ScaleWithColor(gold)
			}
			screen.DrawImage(p.picture(c.Face), &options)
		}
		if l == resting && lit.IsValid() {
			stroke := vector.StrokeOptions{Width: float32(p.px(ringWidth) + 1)}
			vector.StrokePath(screen, p.outline(p.target(lit)), &stroke, inked(gold))
		}
	}
}

func (p *painter) paintButton(screen *ebiten.Image, b button) {
	if b.act == nil {
		p.write(screen, b.label, b.area, p.em(buttonText), paper)
		return
	}
	ground, ink := shade, paper
	if b.isOffer {
		ground, ink = gold, black
	} else if !b.enabled {
		ink = faint
	}
	p.panel(screen, b.area, ground)
	label := b.area.Inset(p.em(gutter))
	if b.key != 0 {
		key := label
		key.Min.Y = key.Max.Y - p.em(smallText*lineSpacing)
		label.Max.Y = key.Min.Y
		p.write(screen, string(b.key), key, p.em(smallText), ink)
	}
	p.write(screen, b.label, label, p.em(buttonText), ink)
}

func (p *painter) paintMessage(screen *ebiten.Image, g *game) {
	message := g.message
	if g.failure != nil {
		message += " " + sentence((*g.failure).Error())
	}
	area := image.Rectangle{Max: p.size}
	if slices.ContainsFunc(g.buttons, func(b button) bool { return b.isOffer }) {
		area.Max.X -= p.em(offerWidth)
	}
	rows := p.wrap(message, p.em(messageText), area.Dx()-2*p.em(gutter))
	area.Min.Y = area.Max.Y - max(p.em(footerHeight), p.em(messageText*lineSpacing*ems(len(rows))+2*gutter))
	if message != "" {
		p.panel(screen, area, felt) // a long message covers the ends of the columns
	}
	p.write(screen, strings.Join(rows, "\n"), area, p.em(messageText), gold)
}

// pieces matches the parts of a sentence that stay on one row: words, and the names in a path.
var pieces = regexp.MustCompile(`[^ /\\]*[ /\\]?`)

// wrap breaks a sentence into rows that fit a width.
func (p *painter) wrap(sentence string, size, width int) (rows []string) {
	row := ""
	for _, piece := range pieces.FindAllString(sentence, -1) {
		if p.measure(row+piece, size) > width {
			rows = append(rows, row)
			row = ""
		}
		row += piece
	}
	return append(rows, row)
}

func (p *painter) face(size int) text.Face {
	return &text.GoTextFace{Source: p.font, Size: float64(size)}
}

func (p *painter) measure(words string, size int) (width int) {
	exact, _ := text.Measure(words, p.face(size), 0)
	return int(exact)
}

// write centres text in an area. Text that is too wide for the area is made smaller.
func (p *painter) write(dst *ebiten.Image, words string, area image.Rectangle, size int, ink color.Color) {
	if width := p.measure(words, size); width > area.Dx() {
		size = size * area.Dx() / width
	}
	var options text.DrawOptions
	options.LineSpacing = lineSpacing * float64(size)
	options.PrimaryAlign = text.AlignCenter
	options.SecondaryAlign = text.AlignCenter
	options.GeoM.Translate(float64(middle(area).X), float64(middle(area).Y))
	options.ColorScale.ScaleWithColor(ink)
	text.Draw(dst, words, p.face(size), &options)
}

// panel fills a rectangle with round corners.
func (p *painter) panel(dst *ebiten.Image, area image.Rectangle, ink color.Color) {
	vector.FillPath(dst, p.outline(area), nil, inked(ink))
}

func (p *painter) outline(area image.Rectangle) *vector.Path {
	left, top := float32(area.Min.X), float32(area.Min.Y)
	right, bottom := float32(area.Max.X), float32(area.Max.Y)
	radius := float32(p.px(cornerRadius))
	var path vector.Path
	path.MoveTo(left+radius, top)
	path.ArcTo(right, top, right, bottom, radius)
	path.ArcTo(right, bottom, left, bottom, radius)
	path.ArcTo(left, bottom, left, top, radius)
	path.ArcTo(left, top, right, top, radius)
	path.Close()
	return &path
}

func inked(ink color.Color) *vector.DrawPathOptions {
	options := &vector.DrawPathOptions{AntiAlias: true}
	options.ColorScale.ScaleWithColor(ink)
	return options
}
