package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

//go:embed static
var static embed.FS

// A site is the content of each of the game's files, by name.
type site map[string][]byte

// build compiles the game, and gathers it with the files that load it.
func build() (site, error) {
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
	files.fillInServiceWorker()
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

// fillInServiceWorker lists the files to keep for offline play, and gives them
// a version, so that a browser stores them afresh when any has changed.
func (s site) fillInServiceWorker() {
	names, sum := slices.Sorted(maps.Keys(s)), sha256.New()
	for _, name := range names {
		sum.Write(s[name])
	}
	fill := strings.NewReplacer("{{files}}", strings.Join(names, " "), "{{version}}", fmt.Sprintf("%.8x", sum.Sum(nil)))
	s["offline.js"] = []byte(fill.Replace(string(s["offline.js"])))
}

func (s site) write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, content := range s {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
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
