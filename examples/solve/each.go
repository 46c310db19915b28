package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"github.com/klondike/klondike/internal/text"
)

// surveyFile surveys the file of -each, a line at a time.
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
	var readErr error
	entries := func(yield func(entry) bool) {
		number := 0
		for line, err := range text.Lines(file) {
			number++
			if readErr = err; err != nil {
				return
			}
			if e, ok := o.entryOf(number, line); ok && !yield(e) {
				return
			}
		}
	}
	err := o.survey(ctx, name, entries, out, notes)
	return cmp.Or(readErr, err)
}

// entryOf reads a line. It returns false for one that is blank, or only a comment.
func (o options) entryOf(number int, line string) (entry, bool) {
	g, err := o.parse(line)
	if err != nil && len(line) <= text.MaxBytes {
		// The library takes a comment after a deal, but not after a position, or alone.
		data, _ := text.CutComment(text.Clean(line))
		if strings.TrimSpace(data) == "" {
			return entry{}, false
		}
		g, err = o.parse(data)
	}
	if err != nil {
		return entry{number: number, bad: err}, true
	}
	return entry{number: number, state: g.State()}, true
}
