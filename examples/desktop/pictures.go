package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/klondike/klondike"
)

// pips has the pips of each rank, down each side and down the middle of the card. A pip's
// number runs from 0 at pipTop to 1 at pipBottom.
var pips = map[klondike.Rank]struct{ side, middle []widths }{
	2:  {middle: []widths{0, 1}},
	3:  {middle: []widths{0, 0.5, 1}},
	4:  {side: []widths{0, 1}},
	5:  {side: []widths{0, 1}, middle: []widths{0.5}},
	6:  {side: []widths{0, 0.5, 1}},
	7:  {side: []widths{0, 0.5, 1}, middle: []widths{0.25}},
	8:  {side: []widths{0, 0.5, 1}, middle: []widths{0.25, 0.75}},
	9:  {side: []widths{0, 0.33, 0.67, 1}, middle: []widths{0.5}},
	10: {side: []widths{0, 0.33, 0.67, 1}, middle: []widths{0.17, 0.83}},
}

// picture returns the face of a card, or the back for the zero Card. To use images of your own, return them here.
func (p *painter) picture(c klondike.Card) *ebiten.Image {
	if p.pictureSize != p.cardSize {
		p.pictureSize = p.cardSize
		p.pictures = map[klondike.Card]*ebiten.Image{}
	}
	if p.pictures[c] != nil {
		return p.pictures[c]
	}
	picture := ebiten.NewImage(p.cardSize.X, p.cardSize.Y)
	whole := picture.Bounds()
	p.panel(picture, whole, black)
	p.panel(picture, whole.Inset(max(p.px(edgeWidth), 1)), paper)
	switch c.Color() {
	case klondike.Red:
		p.paintFace(picture, c, red)
	case klondike.Black:
		p.paintFace(picture, c, black)
	default:
		p.panel(picture, whole.Inset(p.px(backMargin)), blue)
		p.write(picture, "♠ ♥\n♦ ♣", whole, p.px(backText), paper)
	}
	p.pictures[c] = picture
	return picture
}

func (p *painter) paintFace(picture *ebiten.Image, c klondike.Card, ink color.Color) {
	rank, suit := c.Rank().String(), c.Suit().Symbol()
	corner := image.Rect(0, 0, p.measure(rank+suit, p.px(indexText)), p.px(indexHeight))
	p.write(picture, rank+suit, corner.Add(image.Pt(p.px(indexLeft), 0)), p.px(indexText), ink)

	body := picture.Bounds().Inset(p.px(bodyMargin))
	body.Min.Y = p.px(bodyTop)
	if c.Rank() == klondike.Ace {
		p.write(picture, suit, body, p.px(aceText), ink)
	}
	if c.Rank() >= klondike.Jack {
		p.panel(picture, body, ink)
		p.write(picture, rank+"\n"+suit, body, p.px(courtText), gold)
	}

	pip := func(across, down widths) {
		at := image.Pt(p.px(across), p.px(pipTop+down*(pipBottom-pipTop)))
		p.write(picture, suit, image.Rectangle{at, at}.Inset(-p.px(pipText)), p.px(pipText), ink)
	}
	for _, down := range pips[c.Rank()].side {
		pip(pipSide, down)
		pip(1-pipSide, down)
	}
	for _, down := range pips[c.Rank()].middle {
		pip(0.5, down)
	}
}
