package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
)

// longestLine is all that is kept of a line: just over what the parsers take, so that they refuse it.
const longestLine = 64<<10 + 1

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
		r := bufio.NewReaderSize(file, longestLine)
		for number := 1; readErr == nil; number++ {
			var line string
			line, readErr = readLine(r)
			if !isBlank(line) && !yield(o.entryOf(number, line)) {
				return
			}
		}
	}
	err := o.survey(ctx, name, entries, out, notes)
	if readErr != nil && !errors.Is(readErr, io.EOF) {
		return readErr
	}
	return err
}

// readLine returns as much of the next line as fits r's buffer, and skips the rest.
func readLine(r *bufio.Reader) (string, error) {
	start, err := r.ReadSlice('\n')
	line := string(start)
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = r.ReadSlice('\n')
	}
	return line, err
}

func isBlank(line string) bool {
	return len(line) < longestLine && strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")) == ""
}

func (o options) entryOf(number int, line string) entry {
	g, err := o.parse(line)
	if err != nil {
		return entry{number: number, bad: err}
	}
	return entry{number: number, state: g.State()}
}
