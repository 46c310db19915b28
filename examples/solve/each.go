package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/textfile"
)

// surveyFile surveys the file of -each, a row at a time.
func (o options) surveyFile(ctx context.Context, out, notes io.Writer) error {
	file, name := os.Stdin, "standard input"
	if o.each != "-" {
		opened, err := os.Open(o.each)
		if err != nil {
			return err
		}
		defer opened.Close()
		file, name = opened, o.each
	}
	lines, err := textfile.Lines(file)
	if err != nil {
		return err
	}
	in := bufio.NewReaderSize(lines, longestHead)
	shape := shapeOf(in)
	return o.survey(ctx, name, func(yield func(entry) bool) {
		for r := range shape.rows(in) {
			if s, err := o.dealIn(r); !yield(entry{number: r.line, state: s, bad: err}) {
				return
			}
		}
	}, out, notes)
}

// dealIn reads the deal of a row, and checks it against the row's other cells.
func (o options) dealIn(r row) (klondike.State, error) {
	if r.err != nil {
		return klondike.State{}, r.err
	}
	g, err := o.parse(r.deal)
	if err != nil {
		return klondike.State{}, err
	}
	s := g.State()
	for _, c := range r.others {
		if other, err := o.parse(c.text); err == nil && other.State() != s {
			return s, errors.New("the row holds two different deals")
		}
		switch v, err := rulesIn(c, s.Variant()); {
		case err != nil:
			return s, fmt.Errorf("the row asks for rules that are not known: %w", err)
		case v != s.Variant():
			return s, fmt.Errorf("the row is for %v, not %v: choose it with -variant", v, s.Variant())
		}
	}
	return s, nil
}

var (
	drawColumn  = regexp.MustCompile(`(?i)^\W*(cards.*)?(draw|turn)([\W_]*(count|mode|size))?\W*$`)
	rulesColumn = regexp.MustCompile(`(?i)^\W*(rules?|ruleset|variant)\W*$`)
	onlyDraw    = regexp.MustCompile(`(?i)^(?:(?:draw|turn)\W*)?(\d+|one|two|three)(?: cards?|[.,]0+)?$`)
	statedDraw  = regexp.MustCompile(`(?i)\b(?:draw|turn)\W*(1|3|one|three)(?:$|[\s),])`)
)

// rulesIn returns the rules that a cell asks for. If it names only a draw, the other options are those
// of v. If it asks for nothing, the result is v.
func rulesIn(c cell, v klondike.Variant) (klondike.Variant, error) {
	text := strings.TrimSpace(c.text)
	isForRules := text != "" && (drawColumn.MatchString(c.heading) || rulesColumn.MatchString(c.heading))
	asked, err := klondike.ParseVariant(text)
	draw := onlyDraw.FindStringSubmatch(text)
	if err != nil && !isForRules {
		draw = statedDraw.FindStringSubmatch(text)
	}
	switch {
	case draw != nil:
		asked, err = klondike.ParseVariant("draw" + draw[1])
		v.Draw = asked.Draw
		return v, err
	case err == nil || isForRules:
		return asked, err
	}
	return v, nil
}
