package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klondike/klondike"
)

// open goes on with an unfinished game of a variant and perhaps a seed, or of any if noFlags. Otherwise it deals one.
func open(folder string, variant klondike.Variant, seed string, noFlags bool) (*game, error) {
	start, err := klondike.Deal(variant, seed)
	if seed == "" {
		ctx, cancel := context.WithTimeout(context.Background(), dealPatience)
		defer cancel()
		start, _, err = klondike.DealWinnable(ctx, variant, rand.Text())
	}
	if err != nil {
		return nil, fmt.Errorf("dealing: %w", err)
	}
	saved, file, unread := findSave(folder, func(s klondike.State) bool {
		return noFlags || s == start || seed == "" && s.Variant() == variant
	})
	if file == "" {
		return nil, errors.Join(fmt.Errorf("%s has no room for another game", folder), unread)
	}
	g := &game{Game: saved, file: file, stopSearch: func() {}}
	if saved == nil {
		g.begin(start)
	} else {
		g.changed()
	}
	if unread != nil {
		g.say(unread.Error())
	}
	return g, nil
}

// findSave returns the first unfinished game that is wanted, among desktop-1.json, desktop-2.json
// and so on. If there is none, it returns the first file that can be written without losing a game.
// The error reports a file that cannot be read, which is passed over and so never overwritten.
func findSave(folder string, wanted func(start klondike.State) bool) (saved *klondike.Game, file string, unread error) {
	const mostFiles = 100
	for n := 1; n <= mostFiles; n++ {
		name := filepath.Join(folder, fmt.Sprintf("desktop-%d.json", n))
		g, err := load(name)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && g.State().Won():
			file = cmp.Or(file, name)
		case err != nil:
			unread = cmp.Or(unread, fmt.Errorf("%s cannot be read, and is left as it is: %w", name, err))
		case wanted(g.Start()):
			return g, name, unread
		case g.PlayerMoveCount() == 0 && !g.CanRedo():
			file = cmp.Or(file, name)
		}
	}
	return nil, file, unread
}

func load(file string) (*klondike.Game, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	g := new(klondike.Game)
	if err = g.UnmarshalJSON(data); err == nil && !g.Start().IsValid() {
		err = errors.New("it holds no game")
	}
	return g, err
}

// save replaces a file in one step, so that a crash leaves the old game or the new one.
func save(g *klondike.Game, file string) error {
	data, err := g.MarshalJSON()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	temp, err := os.Create(file + ".tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}
