package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

// A page is what the screen shows.
type page uint8

const (
	tablePage page = iota
	helpPage
	menuPage
	dealingPage
	warningPage
	reviewPage
)

// A deal says which game to start.
type deal struct {
	Variant  klondike.Variant
	Seed     string // empty for a random one
	Winnable bool
	Level    klondike.Difficulty // zero for any
}

// another returns a deal of the same kind as the session's.
func (s session) another() deal {
	level, _ := klondike.ParseDifficulty(s.Level) // zero, for any, if there is none
	return deal{Variant: s.Game.State().Variant(), Winnable: s.Winnable, Level: level}
}

type model struct {
	session
	file    string // to save in
	aside   bool   // file is a new one, since the usual one holds an unfinished game
	changed bool   // since it was loaded or dealt; an untouched deal does not replace a save
	warning string // about a save that would not load

	page          page
	menu          menu
	width, height int
	plain         bool // no colour

	cursor  place
	held    place // picked up with the keyboard or the mouse
	hint    klondike.Move
	message string // about the last action
	notice  string // about the position

	reading reading

	// Automatic moves are already made, but are shown one at a time.
	shown  klondike.State
	toShow int // the game's last moves
	frame  int // tells the current animation's ticks from stale ones

	stopDealing context.CancelFunc
	first       tea.Cmd
}

type (
	secondMsg struct{}
	frameMsg  int
	dealtMsg  struct {
		ctx context.Context
		deal
		state klondike.State
		err   error
	}
)

func newModel(path string, want deal, resume bool) *model {
	m := &model{width: screenWidth, height: screenHeight, cursor: place{pile: klondike.Column1}}
	m.session, m.file, m.warning = findSave(path)
	switch {
	case m.Game == nil:
		m.AutoPlay = true
	case resume:
		want = m.another()
	case !m.Game.State().Won():
		m.file, m.aside = fileBeside(m.file), true
	}
	m.menu = newMenu(want)
	if resume && m.Game != nil && !m.Game.State().Won() {
		m.refresh()
		m.message = "Welcome back. Press n for a new game, or ? for help."
	} else {
		m.Game = new(klondike.Game)
		m.first = m.startDealing(want)
	}
	if m.warning != "" {
		m.page = warningPage
	}
	return m
}

func (m *model) Init() tea.Cmd { return tea.Batch(m.first, nextSecond()) }

func nextSecond() tea.Cmd {
	return tea.Tick(time.Second, func(time.Time) tea.Msg { return secondMsg{} })
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case secondMsg:
		if m.page == tablePage && m.changed && !m.reading.visiting && !m.Game.State().Won() {
			m.Seconds++
		}
		return m, nextSecond()
	case frameMsg:
		if int(msg) == m.frame && m.toShow > 0 {
			next, err := m.shown.Apply(m.Game.Record(m.Game.MoveCount() - m.toShow).Move)
			m.shown, m.toShow = next, m.toShow-1
			if err != nil {
				m.refresh()
				m.refuse(err)
			}
			return m, m.nextFrame()
		}
	case dealtMsg:
		return m, m.dealt(msg)
	case tea.PasteMsg:
		if m.page == menuPage {
			m.menu.typeText(msg.Content)
		}
	case tea.KeyPressMsg:
		return m, m.key(msg.String(), msg.Text)
	case tea.MouseClickMsg:
		return m, m.press(msg.Mouse())
	case tea.MouseReleaseMsg:
		return m, m.release(msg.Mouse())
	}
	return m, nil
}

// startDealing deals in the background, since finding a winnable deal can take a while.
func (m *model) startDealing(want deal) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	m.page, m.stopDealing = dealingPage, cancel
	want.Seed = cmp.Or(want.Seed, strings.ToLower(rand.Text()[:8]))
	return func() tea.Msg {
		msg := dealtMsg{ctx: ctx, deal: want}
		switch {
		case want.Level != 0:
			msg.state, msg.Seed, msg.err = klondike.DealRated(ctx, want.Variant, want.Seed, want.Level)
		case want.Winnable:
			msg.state, msg.Seed, msg.err = klondike.DealWinnable(ctx, want.Variant, want.Seed)
		default:
			msg.state, msg.err = klondike.Deal(want.Variant, want.Seed)
		}
		return msg
	}
}

func (m *model) dealt(msg dealtMsg) tea.Cmd {
	if msg.ctx.Err() != nil {
		return nil // the player gave up on this deal
	}
	m.stopDealing()
	if msg.err != nil {
		m.page, m.menu.problem = menuPage, strings.TrimPrefix(msg.err.Error(), "klondike: ")
		return nil
	}
	m.session = session{Seed: msg.Seed, Winnable: msg.Winnable, AutoPlay: m.AutoPlay, Game: klondike.NewGame(msg.state)}
	if msg.Level != 0 {
		m.Level = msg.Level.String()
	}
	m.changed, m.cursor, m.reading = false, place{pile: klondike.Column1}, reading{}
	if m.page == dealingPage {
		m.page = tablePage
	}
	cmd := m.automate(false)
	m.message = "Click or drag a card, or type two piles: 2 5, w f. Press ? for help."
	if m.aside {
		m.message = "Your saved game is kept: start without flags to resume it. Press ? for help."
	}
	return cmd
}

// play makes the move that a gesture meant, or says why there is none.
func (m *model) play(move klondike.Move, err error) tea.Cmd {
	if err == nil {
		err = m.Game.Play(move)
	}
	if err != nil {
		m.refuse(err)
		return nil
	}
	defer m.record()
	return m.automate(false)
}

func (m *model) refuse(err error) {
	m.held, m.message = place{}, err.Error()
	if refusal := new(klondike.MoveError); errors.As(err, &refusal) {
		m.message = m.signs(strings.ToUpper(refusal.Why[:1]) + refusal.Why[1:] + ".")
	}
}

// automate makes the automatic moves that are on or asked for, and starts to show them.
func (m *model) automate(finish bool) tea.Cmd {
	before, made := m.Game.State(), m.Game.MoveCount()
	if m.AutoPlay {
		m.Game.AutoPlay()
	}
	if finish || m.AutoPlay && !m.Game.CanRedo() && m.finishIsFree() {
		m.Game.AutoFinish()
	}
	m.refresh()
	m.shown, m.toShow = before, m.Game.MoveCount()-made
	m.frame++
	return m.nextFrame()
}

// finishIsFree reports whether AutoFinish is sure to pay for no redeal.
func (m *model) finishIsFree() bool {
	table := m.scoring()
	return table.RedealDrawOne|table.Redeal == 0 ||
		!slices.ContainsFunc(m.Game.State().AutoFinish(), func(move klondike.Move) bool { return move.To == klondike.Stock })
}

func (m *model) nextFrame() tea.Cmd {
	if m.toShow == 0 {
		return nil
	}
	frame := frameMsg(m.frame)
	return tea.Tick(70*time.Millisecond, func(time.Time) tea.Msg { return frame })
}

// refresh brings the screen's state up to date with the game's.
func (m *model) refresh() {
	s := m.Game.State()
	m.shown, m.toShow, m.held, m.hint, m.message, m.notice = s, 0, place{}, klondike.Move{}, "", ""
	m.cursor = m.settle(m.cursor)
	switch {
	case s.Won():
		m.notice = m.winNotice()
	case s.AutoFinish() != nil:
		m.notice = "The rest plays itself. Press e to end the game."
	case s.View().Stuck():
		m.notice = m.lostNotice("Stuck.")
	}
}

// record saves the game after a change.
func (m *model) record() {
	m.changed, m.reading.visiting = true, false
	if err := m.save(); err != nil {
		m.message = err.Error()
	}
}

func (m *model) save() error {
	m.leaveVisit() // to look at a position is not to play from it
	if !m.changed || m.file == "" {
		return nil
	}
	if err := m.write(m.file); err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	return nil
}

func (m *model) scoring() klondike.Scoring {
	if m.Game.State().Variant() == klondike.Vegas() {
		return klondike.VegasScoring()
	}
	return klondike.StandardScoring()
}
