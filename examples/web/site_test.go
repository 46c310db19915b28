package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStaticSiteIsSmallAndWhole(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "site")
	if err := run("", dir, nil, io.Discard); err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	offline, err := os.ReadFile(filepath.Join(dir, "offline.js"))
	if err != nil {
		t.Fatal(err)
	}
	var compressed bytes.Buffer
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil || !bytes.Contains(offline, []byte(entry.Name())) {
			t.Errorf("%s is not kept for offline play (%v)", entry.Name(), err)
		}
		w := gzip.NewWriter(&compressed)
		w.Write(content)
		w.Close()
	}
	t.Log(compressed.Len(), "bytes compressed")
	if size := compressed.Len(); size < 500_000 || size > 2_500_000 {
		t.Errorf("the site is %d bytes compressed, want at most 2.5 MB", size)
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
