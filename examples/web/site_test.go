package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStaticSiteIsSmallAndWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "site")
	if err := run("", dir, nil, io.Discard); err != nil {
		t.Fatal(err)
	}
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	if err != nil {
		t.Fatal(err)
	}
	offline := read(t, filepath.Join(dir, workerFile))
	var compressed bytes.Buffer
	for _, file := range append(files, filepath.Join(dir, pageFile)) {
		if !bytes.Contains(offline, []byte(filepath.Base(file))) {
			t.Errorf("%s is not kept for offline play", file)
		}
		w := gzip.NewWriter(&compressed)
		w.Write(read(t, file))
		w.Close()
	}
	t.Log(compressed.Len(), "bytes compressed")
	if size := compressed.Len(); size < 500_000 || size > 2_600_000 {
		t.Errorf("the site is %d bytes compressed, want at most 2.6 MB", size)
	}
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestOutReplacesOnlyThisGame(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "CNAME"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, files := range []site{versionOf(t), versionOf(t, "score", "points")} {
		if err := files.write(dir); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) != 5 || filepath.Base(left[0]) != "CNAME" {
		t.Errorf("got %v, want the owner's file, one version, its page, its icons and its worker", left)
	}
	for _, name := range []string{pageFile, workerFile} {
		file := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(file, []byte("my blog"), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := versionOf(t).write(filepath.Dir(file)); err == nil || !strings.Contains(err.Error(), "not this game's") || string(read(t, file)) != "my blog" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestBadCommandLines(t *testing.T) {
	for want, err := range map[string]error{
		"unexpected argument": run("", "", []string{"site"}, io.Discard),
		"not both":            run("localhost:0", "site", nil, io.Discard),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestThePageIsWrittenAfterItsFiles(t *testing.T) {
	files := versionOf(t)
	if order := files.inWritingOrder(); len(order) != len(files) || !slices.Equal(order[len(order)-2:], []string{pageFile, workerFile}) {
		t.Errorf("got %v", order)
	}
}
