package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/klondike/klondike"
)

// A store keeps each game in a file of its own, which is the library's save.
//
// No file is ever overwritten. A save writes a file with a new name, and then removes the file
// that the game had before. So a crash leaves the old save or the new one or both, and two
// windows that play one deal each end up with a file of their own, without a lock.
//
// The methods are for the frame loop. They only queue the work, which other goroutines do in order.
type store struct {
	folder  string                // empty if nothing can be saved here
	idle    chan struct{}         // closed once the queued work is done; nil before there is any
	failure atomic.Pointer[error] // of the last write, or nil
}

const filePattern = "desktop-*.json"

// A listing is what the folder holds.
type listing struct {
	deals   []*deal // the last played first
	problem error   // a file that cannot be read, or why nothing is saved
}

func (s *store) queue(work func()) {
	before, done := s.idle, make(chan struct{})
	s.idle = done
	go func() {
		if before != nil {
			<-before
		}
		work()
		close(done)
	}()
}

// wait returns when the queued work is done, with the error of the last write.
func (s *store) wait() error {
	s.queue(func() {})
	<-s.idle
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// save moves a game to a new file, as the one that was played last.
func (s *store) save(d *deal) {
	old := d.file
	d.file = "desktop-" + rand.Text() + ".json"
	d.playedAt = time.Now()
	s.put(d, old)
}

// keep writes a game's file again if it is gone. Another window that has opened the game
// removes that file, and may then undo moves which this window still shows.
func (s *store) keep(d *deal) { s.put(d, "") }

// put makes sure that a game's file exists, and then removes its old file, if it has one.
func (s *store) put(d *deal, old string) {
	if s.folder == "" {
		return
	}
	copied := deal{Game: d.Clone(), file: d.file, playedAt: d.playedAt}
	s.queue(func() {
		if err := s.write(&copied); err != nil {
			err = fmt.Errorf("the game cannot be saved: %w", err)
			s.failure.Store(&err)
			return
		}
		s.failure.Store(nil)
		if old != "" {
			s.remove(old)
		}
	})
}

func (s *store) write(d *deal) error {
	path := filepath.Join(s.folder, d.file)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	data, err := d.MarshalJSON()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.folder, 0o777); err != nil {
		return err
	}
	// The file gets its name only when it is whole, so that another window does not read a part of it.
	temp, err := os.Create(path + ".tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close(), os.Chtimes(temp.Name(), d.playedAt, d.playedAt)); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// remove ignores a failure: the file may be gone already, and one too many loses nothing.
func (s *store) remove(file string) { _ = os.Remove(filepath.Join(s.folder, file)) }

// tidy removes the games that nobody will go back to, and delivers the others. It keeps
// the game that was played last, and every unfinished game whose moves no other game includes.
func (s *store) tidy() <-chan listing {
	listed := make(chan listing, 1)
	s.queue(func() {
		all := s.read()
		kept := listing{problem: all.problem}
		for i, d := range all.deals {
			isCopy := slices.ContainsFunc(all.deals, func(other *deal) bool {
				// Of two equal games, the one that was played last stays.
				return other.includes(d) && (other.HistoryLen() > d.HistoryLen() || other.playedAt.After(d.playedAt))
			})
			if i == 0 || d.isUnfinished() && !isCopy {
				kept.deals = append(kept.deals, d)
			} else {
				s.remove(d.file)
			}
		}
		listed <- kept
	})
	return listed
}

// read loads every game. A file that cannot be read is passed over, and so is never removed.
func (s *store) read() (found listing) {
	if s.folder == "" {
		return listing{problem: errors.New("games are not saved here")}
	}
	files, err := fs.Glob(os.DirFS(s.folder), filePattern)
	found.problem = err
	for _, file := range files {
		path := filepath.Join(s.folder, file)
		switch d, err := load(path); {
		case err == nil:
			found.deals = append(found.deals, d)
		case !errors.Is(err, fs.ErrNotExist): // another window may just have saved
			found.problem = fmt.Errorf("the file %s cannot be read, and is left as it is: %w", path, err)
		}
	}
	slices.SortFunc(found.deals, func(a, b *deal) int { return b.playedAt.Compare(a.playedAt) })
	return found
}

func load(path string) (*deal, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	d := &deal{Game: new(klondike.Game), file: info.Name(), playedAt: info.ModTime()}
	if err := d.UnmarshalJSON(data); err != nil {
		return nil, err
	}
	if !d.Start().IsValid() {
		return nil, errors.New("it holds no game")
	}
	return d, nil
}
