package main

import (
	"image"
	"image/color"
	"time"
)

// This file has every colour, measure and delay of the game.

var (
	felt  = color.RGBA{22, 104, 64, 255}
	shade = color.RGBA{14, 76, 46, 255} // of a button, and of an empty pile
	faint = color.RGBA{96, 164, 124, 255}
	paper = color.RGBA{253, 251, 245, 255}
	black = color.RGBA{28, 28, 34, 255}
	red   = color.RGBA{196, 24, 36, 255}
	blue  = color.RGBA{40, 76, 150, 255} // of a card's back
	gold  = color.RGBA{255, 204, 51, 255}
)

var (
	firstWindow    = image.Pt(960, 720)
	smallestWindow = image.Pt(480, 400)
)

// ems is a length in units of the text's size, which follows the window's.
type ems float64

const (
	// The text is as large as lets the window be at least this wide and this high.
	windowWidth  ems = 26
	windowHeight ems = 32

	messageText   ems = 1
	buttonText    ems = 0.9
	smallText     ems = 0.75 // of the score, a button's key and a column's number
	gutter        ems = 0.17 // on each side of a button
	toolbarHeight ems = 2.9
	toolbarWidth  ems = 42 // at most; the menu is as wide
	tableTop      ems = 3.2
	menuRowHeight ems = 2.55
	numbersHeight ems = 1.1 // between the top row and the columns
	footerHeight  ems = 2.9 // a message of over two lines grows upwards from the footer
	offerWidth    ems = 7

	lineSpacing  = 1.15 // times the size of the text
	presetsInRow = 3
	gamesOnPage  = 5
)

// widths is a length in units of a card's width.
type widths float64

// The table.
const (
	cardHeight    widths = 1.4
	narrowestLane widths = 1.08 // from one column to the next
	widestLane    widths = 1.4
	usualDepth    widths = 6.1 // of the whole table; a column that needs more shrinks the cards
	faceUpStep    widths = 0.38
	faceDownStep  widths = 0.13
	tightestStep  widths = 0.29 // of a face-up card, whose rank and suit must still show
	fanStep       widths = 0.57
	suitStep      widths = 1.5 // between foundations that lie one below another
	ringWidth     widths = 0.06
	suitMarkText  widths = 0.66
	stockMarkText widths = 0.24

	widestFan     = 3  // cards of the waste that are spread out
	reserveInLane = 12 // the reserve lies in two lanes
)

// A card.
const (
	cornerRadius widths = 0.07
	edgeWidth    widths = 0.01
	backMargin   widths = 0.06
	backText     widths = 0.25
	indexText    widths = 0.31 // the rank and the suit in the corner
	indexLeft    widths = 0.06
	indexHeight  widths = 0.32
	bodyMargin   widths = 0.12 // around the pips or the picture
	bodyTop      widths = 0.4
	pipText      widths = 0.32
	pipSide      widths = 0.25 // from the card's edge to the middle of a pip
	pipTop       widths = 0.53
	pipBottom    widths = 1.2
	aceText      widths = 0.8
	courtText    widths = 0.36
)

// The pointer.
const (
	clickSlip       widths = 0.5 // how far a press may stray and still be a click
	doubleClickSlip widths = 0.3
)

// ticks is a time in sixtieths of a second.
type ticks int

const (
	doubleClickTime ticks = 30
	moveTime        ticks = 5 // between automatic moves

	glideShare = 4 // on each tick a card covers one part in so many of the way that is left

	dealPatience = 10 * time.Second
	hintPatience = time.Second
)
