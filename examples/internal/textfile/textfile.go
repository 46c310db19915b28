// Package textfile reads text as editors save it, for the example programs.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"strings"
	"unicode/utf16"
)

// asUTF8 returns the text of r as UTF-8. It converts UTF-16 that has a byte-order
// mark, which is what Windows PowerShell writes, and leaves other text alone.
func asUTF8(r io.Reader) (io.Reader, error) {
	in := bufio.NewReader(r)
	mark, _ := in.Peek(2) // the next read meets any error again
	order := map[string]binary.ByteOrder{"\xFF\xFE": binary.LittleEndian, "\xFE\xFF": binary.BigEndian}[string(mark)]
	if order == nil {
		return in, nil
	}
	data, err := io.ReadAll(in)
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return strings.NewReader(string(utf16.Decode(units))), err
}

// ReadAll returns all the text of r, without the byte-order mark that encoding/json refuses.
func ReadAll(r io.Reader) ([]byte, error) {
	r, err := asUTF8(r)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r)
	return bytes.TrimLeft(data, "\uFEFF"), err
}

// Read is ReadAll for the file of a name.
func Read(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(file)
}

// Lines returns the text of r as it arrives, without a byte-order mark, and with "\n" at the end of each line.
func Lines(r io.Reader) (io.Reader, error) {
	r, err := asUTF8(r)
	in := bufio.NewReader(r)
	if mark, _ := in.Peek(len("\uFEFF")); string(mark) == "\uFEFF" {
		_, err = in.Discard(len(mark))
	}
	return &newlines{in: in}, err
}

// newlines turns "\r\n" into "\n", and so too "\r", which alone ends a line on an old Mac.
type newlines struct {
	in          io.Reader
	afterReturn bool
}

func (n *newlines) Read(p []byte) (int, error) {
	count, err := n.in.Read(p)
	kept := p[:0]
	for _, b := range p[:count] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !n.afterReturn {
			kept = append(kept, b)
		}
		n.afterReturn = b == '\r'
	}
	return len(kept), err
}
