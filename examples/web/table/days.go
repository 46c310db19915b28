package table

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// This file keeps the results of the daily deals: the list of the days that were won, by any rules.

// A Day is written 2026-03-01.
type Day string

const daysName = "days"

var daySeed = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(#\d+)?$`)

// day returns the day that a link's seed is made from, or the empty Day.
func (l Link) day() Day {
	fields, _ := url.ParseQuery(string(l)) // a garbled link names no day
	if match := daySeed.FindStringSubmatch(fields.Get("seed")); match != nil {
		return Day(match[1])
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

// daysOfSaves returns the days that were won but are not listed, since earlier releases kept no list.
func (s Stats) daysOfSaves() (days []Day) {
	listed := s.Storage.Get(daysName)
	for _, name := range s.Storage.Names("game:") {
		link := Link(strings.TrimPrefix(name, "game:"))
		if strings.Contains(listed, string(link.day())) { // as it does the empty Day
			continue
		}
		var stored struct {
			Won     bool
			Counted string
		}
		_ = json.Unmarshal([]byte(s.Storage.Get(name)), &stored) // if the save is damaged, the deal's result still tells
		if start, err := link.deal(); stored.Won || stored.Counted == "won" || err == nil && s.IsWon(start) {
			days = append(days, link.day())
		}
	}
	return days
}
