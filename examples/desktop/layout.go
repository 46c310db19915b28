package main

import (
	"image"
	"slices"

	"github.com/klondike/klondike"
)

// A table says where everything lies in the window, in pixels.
//
// The window is divided into lanes: one for each column, numbered from 0, and lanes -1 and -2
// on their left if the variant needs them. Without a stock, the foundations lie in lane -1,
// which leaves the whole height to the long columns. A reserve lies in lanes -2 and -1.
type table struct {
	size        image.Point // of the window
	cardSize    image.Point
	left, pitch int // the middle of lane 0, and the distance from one lane to the next

	slots   []slot
	cards   []card          // in the order of Game.Spots
	shownAt [52]image.Point // by Spot.ID: where each card is, on the way to its place
}

// A slot is the place of a pile.
type slot struct {
	pile klondike.Pile
	suit klondike.Suit // zero, except for a foundation
	at   image.Point
}

// A card is a spot of the library's, with its place in the window.
type card struct {
	klondike.Spot
	at    image.Point
	layer layer
}

func (t *table) em(length ems) int {
	return int(length * min(ems(t.size.X)/windowWidth, ems(t.size.Y)/windowHeight))
}

func (t *table) px(length widths) int { return int(length * widths(t.cardSize.X)) }

func (t *table) cardAt(at image.Point) image.Rectangle {
	return image.Rectangle{at, at.Add(t.cardSize)}
}

// inLane returns the corner of a card that lies in a lane, at a height.
func (t *table) inLane(lane, y int) image.Point {
	return image.Pt(t.left+lane*t.pitch-t.cardSize.X/2, y)
}

// layOut gives every slot and every card its place.
func (t *table) layOut(spots []klondike.Spot, stock klondike.StockMode) {
	// How far each card of a column lies below the first, if there is room to spare.
	var drops [52]widths
	var longest [klondike.Column7 + 1]widths
	widestSpread := 0
	for i, s := range spots {
		widestSpread = max(widestSpread, s.Fan)
		if s.Pile.IsColumn() && s.Index > 0 {
			drops[i] = drops[i-1] + faceDownStep
			if spots[i-1].Face.IsValid() {
				drops[i] = drops[i-1] + faceUpStep
			}
			longest[s.Pile] = drops[i]
		}
	}
	t.fit(stock, slices.Max(longest[:]))
	t.placeSlots(stock)

	t.cards = t.cards[:0]
	for i, s := range spots {
		at := t.slotOf(s.Pile, s.Face).at
		switch {
		case s.Pile == klondike.Waste:
			tucked := max(widestSpread+1-widestFan, 0)
			at.X += max(s.Fan-tucked, 0) * t.px(fanStep)
		case s.Pile == klondike.Reserve:
			at.X += s.Index / reserveInLane * t.pitch
			at.Y += s.Index % reserveInLane * t.px(faceUpStep)
		case s.Pile.IsColumn() && s.Index > 0:
			room := widths(t.size.Y-t.em(footerHeight)-at.Y)/widths(t.cardSize.X) - cardHeight
			at.Y += t.px(drops[i] * min(room/longest[s.Pile], 1))
		}
		t.cards = append(t.cards, card{Spot: s, at: at})
	}
}

// fit chooses the lanes and the size of a card. A long column first closes up. If its ranks
// would then be hidden, the cards shrink.
func (t *table) fit(stock klondike.StockMode, longestDrop widths) {
	const columns = 7
	extraLanes, topRow := 0, cardHeight
	switch stock {
	case klondike.WithReserve:
		extraLanes = 2
	case klondike.NoStock:
		extraLanes, topRow = 1, 0
	}
	height := widths(t.size.Y - t.em(tableTop+numbersHeight+footerHeight))
	t.pitch = min(t.size.X/(columns+extraLanes), int(widestLane*height/usualDepth))
	t.left = (t.size.X - (columns-1-extraLanes)*t.pitch) / 2

	depth := max(usualDepth, topRow+longestDrop*tightestStep/faceUpStep+cardHeight)
	t.cardSize.X = max(int(min(widths(t.pitch)/narrowestLane, height/depth)), 1)
	t.cardSize.Y = t.px(cardHeight)
}

func (t *table) placeSlots(stock klondike.StockMode) {
	const stockLane, wasteLane, clubsLane = 0, 1, 3
	top := t.em(tableTop)
	columnsTop := top + t.cardSize.Y + t.em(numbersHeight)
	clubsAt, toNextSuit := t.inLane(clubsLane, top), image.Pt(t.pitch, 0)
	t.slots = t.slots[:0]
	switch stock {
	case klondike.WithStock:
		t.slots = append(t.slots, slot{pile: klondike.Stock, at: t.inLane(stockLane, top)})
		t.slots = append(t.slots, slot{pile: klondike.Waste, at: t.inLane(wasteLane, top)})
	case klondike.WithReserve:
		t.slots = append(t.slots, slot{pile: klondike.Reserve, at: t.inLane(-2, top)})
	case klondike.NoStock:
		columnsTop = top + t.em(numbersHeight)
		clubsAt, toNextSuit = t.inLane(-1, columnsTop), image.Pt(0, t.px(suitStep))
	}
	for suit := klondike.Clubs; suit <= klondike.Diamonds; suit++ {
		at := clubsAt.Add(toNextSuit.Mul(int(suit - klondike.Clubs)))
		t.slots = append(t.slots, slot{klondike.Foundations, suit, at})
	}
	for p := klondike.Column1; p <= klondike.Column7; p++ {
		t.slots = append(t.slots, slot{pile: p, at: t.inLane(int(p-klondike.Column1), columnsTop)})
	}
}

// slotOf returns the slot of a pile. On the foundations it is that of the card's suit.
func (t *table) slotOf(p klondike.Pile, c klondike.Card) slot {
	return t.slots[slices.IndexFunc(t.slots, func(s slot) bool { return s.pile == p && (s.suit == 0 || s.suit == c.Suit()) })]
}

// target returns where the player drops the card of a move. For a draw or a redeal it is the stock.
func (t *table) target(m klondike.Move) image.Rectangle {
	if !m.Card.IsValid() {
		return t.cardAt(t.slotOf(klondike.Stock, 0).at)
	}
	at := t.slotOf(m.To, m.Card).at
	for _, c := range t.cards {
		if c.Pile == m.To && c.Pile.IsColumn() {
			at = c.at
		}
	}
	return t.cardAt(at)
}

// cardUnder returns the topmost card at a point, or the zero card.
func (t *table) cardUnder(at image.Point) card {
	for _, c := range slices.Backward(t.cards) {
		if at.In(t.cardAt(c.at)) {
			return c
		}
	}
	return card{}
}

// pileUnder returns the pile that has a point in or near its slot, or below it for a column, or else zero.
func (t *table) pileUnder(at image.Point) klondike.Pile {
	margin := (t.pitch - t.cardSize.X + 1) / 2
	for _, s := range t.slots {
		area := t.cardAt(s.at)
		area.Min.X -= margin
		area.Max.X += margin
		if s.pile.IsColumn() {
			area.Max.Y = t.size.Y
		}
		if at.In(area) {
			return s.pile
		}
	}
	return 0
}
