package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

//go:embed static
var static embed.FS

// A site is the content of each of the game's files, by path.
//
// The page and the service worker keep their names. So do the manifest and the icons, since a
// browser may ask the player about an icon that has a new address. All the other files lie in a
// folder that is named after their content, so no cache can hand a page the files of another version.
type site map[string][]byte

const (
	pageFile      = "index.html"
	workerFile    = "offline.js"
	versionPrefix = "game-"
	installFolder = "klondike-install"
)

// build compiles the game, and makes a site of it.
func build() (site, error) {
	files, err := gather()
	return files.versioned(), err
}

// gather compiles the game, and returns it with the files that load it, by name.
func gather() (site, error) {
	files := site{}
	entries, err := static.ReadDir("static")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if files[entry.Name()], err = static.ReadFile("static/" + entry.Name()); err != nil {
			return nil, err
		}
	}
	if files["klondike.wasm"], err = compile(); err != nil {
		return nil, err
	}
	// The loader must come from the same release of Go as the compiler.
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	if files["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")); err != nil {
		return nil, err
	}
	return files, nil
}

func compile() ([]byte, error) {
	dir, err := os.MkdirTemp("", "klondike")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "klondike.wasm")
	if _, err := goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, "./wasm"); err != nil {
		return nil, fmt.Errorf("%w\n(the game is built from source, so run this in examples/web)", err)
	}
	return os.ReadFile(file)
}

// goCommand runs the go command for WebAssembly, and returns what it prints.
func goCommand(args ...string) (string, error) {
	var problems strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &problems
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, strings.TrimSpace(problems.String()))
	}
	return strings.TrimSpace(string(printed)), nil
}

// versioned moves the files into their folder, and tells the page and the service
// worker where they are. The worker gets each one's digest too, to know it whole.
func (s site) versioned() site {
	names, sum := slices.Sorted(maps.Keys(s)), sha256.New()
	for _, name := range names {
		sum.Write(s[name])
	}
	version, placed := fmt.Sprintf("%s%.8x", versionPrefix, sum.Sum(nil)), site{}
	var listed []string
	for _, name := range names {
		if name != pageFile && name != workerFile {
			path, digest := version+"/"+name, sha256.Sum256(s[name])
			if name == "manifest.json" || strings.HasPrefix(name, "icon") {
				path = installFolder + "/" + name
			}
			placed[path] = s[name]
			listed = append(listed, path+":sha256-"+base64.StdEncoding.EncodeToString(digest[:]))
		}
	}
	fill := strings.NewReplacer("{{version}}", version, "{{files}}", strings.Join(listed, " "))
	for _, name := range []string{pageFile, workerFile} {
		placed[name] = []byte(fill.Replace(string(s[name])))
	}
	return placed
}

// write puts the site in a folder, in place of any earlier version.
func (s site) write(dir string) error {
	if err := checkIsOurs(dir); err != nil {
		return err
	}
	for _, name := range s.inWritingOrder() {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, s[name], 0o666); err != nil {
			return err
		}
	}
	return s.removeOtherVersions(dir)
}

// inWritingOrder puts the page and its worker last, so that a visitor never gets them ahead of their files.
func (s site) inWritingOrder() []string {
	last := []string{pageFile, workerFile}
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return slices.Contains(last, name) })
	return append(others, last...)
}

func (s site) removeOtherVersions(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); versionName.MatchString(name) && s[name+"/klondike.wasm"] == nil {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return err
}

var versionName = regexp.MustCompile("^" + versionPrefix + "[0-9a-f]{16}$")

// checkIsOurs refuses a folder in which writing would replace another site's file.
func checkIsOurs(dir string) error {
	// Every release's files have had these.
	for name, marks := range map[string][]string{pageFile: {"<title>Klondike</title>", "wasm_exec.js"}, workerFile: {"`klondike ${registration.scope} `"}} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case slices.ContainsFunc(marks, func(mark string) bool { return !bytes.Contains(content, []byte(mark)) }):
			return fmt.Errorf("%s is not this game's, and is left as it is: give -out another folder", filepath.Join(dir, name))
		}
	}
	return nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), pageFile)
	if s[name] == nil {
		http.NotFound(w, r)
		return
	}
	if filepath.Ext(name) == ".js" {
		// Windows may have another type on record, which browsers refuse for a module.
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(s[name]))
}
