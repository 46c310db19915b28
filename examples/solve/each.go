package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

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
	text, err := textfile.UTF8(file)
	if err != nil {
		return err
	}
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, math.MaxInt) // so that a long line is one bad deal, and does not end the survey
	list := dealList{options: o}
	entries := func(yield func(entry) bool) {
		row, first := "", 1 // the lines of a row so far, and the number of the first
		for number := 1; scanner.Scan(); {
			for line := range strings.SplitSeq(scanner.Text(), "\r") { // which alone ends a line on an old Mac
				row, number = row+strings.TrimPrefix(line, "\uFEFF"), number+1
				if list.endsInsideQuotes(row) {
					row += "\n"
					continue
				}
				if s, err := list.read(row); (s.IsValid() || err != nil) && !yield(entry{number: first, state: s, bad: err}) {
					return
				}
				row, first = "", number
			}
		}
		if row != "" {
			yield(entry{number: first, bad: fmt.Errorf("a quote is never closed, so the rest of %s was not read", name)})
		}
	}
	err = o.survey(ctx, name, entries, out, notes)
	return cmp.Or(scanner.Err(), err)
}
