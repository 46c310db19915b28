package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/textfile"
)

// A session is what is saved: the library's Game, and what it leaves to us.
type session struct {
	Seed     string         `json:"seed"`
	Seconds  int64          `json:"seconds"`
	Winnable bool           `json:"winnable"`
	Level    string         `json:"difficulty,omitempty"`
	AutoPlay bool           `json:"autoplay"`
	Game     *klondike.Game `json:"game"`
}

func defaultSavePath() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "klondike-save.json"
	}
	return filepath.Join(dir, "klondike", "save.json")
}

// findSave returns the saved session, if any, and the file to save in. A file
// that will not load is never touched: it is reported, and path.2, path.3 and so
// on stand in for it.
func findSave(path string) (s session, file, warning string) {
	for n := 1; n < 100; n++ {
		file = path
		if n > 1 {
			file = fmt.Sprintf("%s.%d", path, n)
		}
		s, err := readSession(file)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			if warning != "" {
				warning += " It is kept as it is, and games are saved in " + file + "."
			}
			return s, file, warning
		}
		if warning == "" {
			warning = fmt.Sprintf("Cannot load %s: %v.", file, err)
		}
	}
	return session{}, "", warning + " Games will not be saved."
}

// fileBeside returns a name like file's that is not in use.
func fileBeside(file string) string {
	extension := filepath.Ext(file)
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(file, extension), n, extension)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func readSession(file string) (s session, err error) {
	data, err := textfile.Read(file)
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil && s.Game == nil {
		err = errors.New("it holds no game")
	}
	if err != nil {
		return session{}, err
	}
	return s, nil
}

// write replaces a file in one step, so that a crash leaves the old save or the
// new one, never half of either.
func (s session) write(file string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(file), filepath.Base(file)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(append(data, '\n'))
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), file)
}
