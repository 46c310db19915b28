package table

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/klondike/klondike"
)

// This file says which deal is a day's, and keeps the list of the days that were won, by any rules.

// A Day is written 2026-03-01.
type Day string

const daysName = "days"

var daySeed = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(#\d+)?$`)

// seedDay returns the date that a link's seed is made from, or the empty Day.
func (l Link) seedDay() Day {
	fields, _ := url.ParseQuery(string(l)) // a garbled link names no day
	match := daySeed.FindStringSubmatch(fields.Get("seed"))
	if match == nil {
		return ""
	}
	if _, err := time.Parse(time.DateOnly, match[1]); err != nil {
		return ""
	}
	return Day(match[1])
}

// Day returns the day whose deal a link names, or the empty Day. A day's deal is the first that can be
// won of the seeds 2026-03-01, 2026-03-01#1 and so on. A deal that is too hard to decide at once gets
// the benefit of the doubt.
func (l Link) Day() Day {
	day := l.seedDay()
	if day == "" {
		return ""
	}
	start, err := l.deal()
	if err != nil {
		return ""
	}
	const mostDeals = 50_000 // in some variants hardly any can be won
	for i, seed := 1, string(day); i < mostDeals; i, seed = i+1, fmt.Sprint(day, "#", i) {
		// Neither call can fail, since the variant has just been dealt and the context never ends.
		s, _ := klondike.Deal(start.Variant(), seed)
		verdict, _ := klondike.Decide(context.Background(), s, klondike.Limits{Nodes: 3000})
		if s == start && verdict != klondike.Unwinnable {
			return day
		}
		if s == start || verdict == klondike.Winnable {
			break
		}
	}
	return ""
}

// Days returns the days that were won. A damaged word among them is kept, and is no day of any calendar.
func (s Stats) Days() []Day {
	days := []Day{}
	for word := range strings.FieldsSeq(s.Storage.Get(daysName)) {
		days = append(days, Day(word))
	}
	return days
}

func (s Stats) addDays(days ...Day) {
	words := strings.Fields(s.Storage.Get(daysName))
	before := len(words)
	for _, day := range days {
		words = append(words, strings.Fields(string(day))...)
	}
	slices.Sort(words)
	if words = slices.Compact(words); len(words) != before {
		s.Storage.Set(daysName, strings.Join(words, "\n"))
	}
}

// daysOfSaves returns the days of some saves that were won but are not listed, since earlier releases kept no list.
func (s Stats) daysOfSaves(saves Storage) (days []Day) {
	listed := s.Storage.Get(daysName)
	for _, name := range saves.Names(gamePrefix) {
		link := Link(strings.TrimPrefix(name, gamePrefix))
		if day := link.seedDay(); day == "" || strings.Contains(listed, string(day)) {
			continue
		}
		stored := readSave(saves, name) // if it is damaged, the deal's result may still say that it is won
		if start, err := link.deal(); stored.Won || stored.Counted == "won" || err == nil && s.IsWon(start) {
			days = append(days, link.Day())
		}
	}
	return days
}
