package main

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"math"
	"os"
	"regexp"
	"strings"

	"github.com/klondike/klondike/examples/internal/textfile"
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
	text, err := textfile.UTF8(file)
	if err != nil {
		return err
	}
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, math.MaxInt) // so that a long line is one bad deal, and does not end the survey
	entries := func(yield func(entry) bool) {
		for number := 0; scanner.Scan(); {
			for line := range strings.SplitSeq(scanner.Text(), "\r") { // which alone ends a line on an old Mac
				number++
				if e, ok := o.entryOf(number, line); ok && !yield(e) {
					return
				}
			}
		}
	}
	err = o.survey(ctx, name, entries, out, notes)
	return cmp.Or(scanner.Err(), err)
}

var (
	comment = regexp.MustCompile(`^[\s\x{FEFF}]*(;|#|//).*|\s(#|//).*`)
	content = regexp.MustCompile(`[\pL\d]`)
)

// entryOf reads a line. It returns false for one that is blank, or only a comment.
func (o options) entryOf(number int, line string) (entry, bool) {
	g, err := o.parse(line)
	if err != nil {
		// The library takes a comment after a deal, but not after a position, or alone.
		line = comment.ReplaceAllString(line, "")
		if !content.MatchString(line) {
			return entry{}, false
		}
		g, err = o.parse(line)
	}
	if err != nil {
		return entry{number: number, bad: err}, true
	}
	return entry{number: number, state: g.State()}, true
}
