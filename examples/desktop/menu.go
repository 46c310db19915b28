package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/klondike/klondike"
)

// A menu covers the table. It offers a new deal by any preset's rules, and the unfinished games.
type menu struct {
	unfinished []*deal // the last played first
	first      int     // the index of the first of them on the page
}

type preset struct {
	name    string
	variant klondike.Variant
}

var presets = []preset{
	{"Classic", klondike.Classic()},
	{"Draw three", klondike.DrawThree()},
	{"Vegas", klondike.Vegas()},
	{"Territory", klondike.Territory()},
	{"Territory, reserve", klondike.TerritoryReserve()},
	{"Territory, no stock", klondike.TerritoryNoStock()},
}

func rulesName(v klondike.Variant) string {
	for _, p := range presets {
		if p.variant == v {
			return p.name
		}
	}
	return v.String()
}

func (g *game) toggleMenu() {
	if g.menu != nil {
		g.menu = nil
		g.placeButtons()
		return
	}
	// Another window may have played since, so the folder is read each time.
	listed := g.store.tidy()
	g.search(dealPatience, func(context.Context) func() {
		found := <-listed
		return func() { g.openMenu(found) }
	})
}

func (g *game) openMenu(found listing) {
	g.hand = hand{}
	g.menu = &menu{unfinished: slices.DeleteFunc(found.deals, func(d *deal) bool {
		return d.file == g.file || !d.isUnfinished()
	})}
	g.placeButtons()
	if found.problem != nil {
		g.say(sentence(found.problem.Error()))
	}
}

func (g *game) addMenu() {
	m := g.menu
	top, height := g.table.em(toolbarHeight), g.table.em(menuRowHeight)
	add := func(row ...button) {
		g.addRow(top, height, row...)
		top += height
	}

	add(button{label: "This game is " + rulesName(g.View().Variant()) + ". Take a new deal of:"})
	for some := range slices.Chunk(presets, presetsInRow) {
		var row []button
		for _, p := range some {
			row = append(row, button{label: p.name, act: func() { g.dealAnew(p.variant) }, enabled: true})
		}
		add(row...)
	}

	if len(m.unfinished) == 0 {
		add(button{label: "There is no other unfinished game."})
		return
	}
	turnPage := func(label string, first int) button {
		act := func() {
			m.first = first
			g.placeButtons()
		}
		return button{label: label, act: act, enabled: 0 <= first && first < len(m.unfinished), repeats: true}
	}
	add(turnPage("Newer", m.first-gamesOnPage), button{label: "Unfinished games"}, turnPage("Older", m.first+gamesOnPage))
	for _, d := range m.unfinished[m.first:min(m.first+gamesOnPage, len(m.unfinished))] {
		label := fmt.Sprintf("%s, at move %d, played %s", rulesName(d.View().Variant()), d.MoveCount(), d.playedAt.Format("2 Jan 15:04"))
		add(button{label: label, act: func() { g.switchTo(d) }, enabled: true})
	}
}
