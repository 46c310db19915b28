package table

import (
	"maps"
	"slices"
	"strings"
)

// A Storage keeps texts by name, as the browser's does. The names lack the page's "klondike." prefix.
type Storage interface {
	Get(name string) string // empty if there is none
	Names(prefix string) []string
	Set(name, text string) (kept bool) // if not kept, the text lasts only as long as the page
	Remove(name string)
}

// A File is the storage that a file of games holds.
type File map[string]string

// Get implements [Storage].
func (f File) Get(name string) string { return f[name] }

// Names implements [Storage].
func (f File) Names(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// Remove implements [Storage].
func (f File) Remove(name string) { delete(f, name) }

// Set implements [Storage].
func (f File) Set(name, text string) bool {
	f[name] = text
	return true
}
