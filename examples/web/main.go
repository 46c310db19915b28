// Web is Klondike in a browser.
//
//	go -C examples/web run .              # build it, and serve it on localhost
//	go -C examples/web run . -out site    # write it as a static site
//
// All that needs the rules is Go, in package table, which wasm/ exposes to the
// page. The JavaScript in static/ draws, listens and stores.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
)

// usualAddr is tried first because a browser keeps saved games by address.
const usualAddr = "localhost:8052"

func main() {
	addr := flag.String("addr", "", "the `host:port` to serve on (default "+usualAddr+", or a free port)")
	dir := flag.String("out", "", "write the site to this `folder` instead of serving it")
	flag.Parse()
	if err := run(*addr, *dir, flag.Args(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(addr, dir string, args []string, out io.Writer) error {
	switch {
	case len(args) > 0:
		return fmt.Errorf("unexpected argument %q; see -help", args[0])
	case addr != "" && dir != "":
		return errors.New("give either -addr or -out, not both")
	}
	fmt.Fprintln(out, "Building the game for WebAssembly...")
	files, err := build()
	if err != nil {
		return err
	}
	if dir != "" {
		// With go -C, a relative folder is not where one might think.
		dir, err = filepath.Abs(dir)
		if err != nil {
			return err
		}
		if err := files.write(dir); err != nil {
			return err
		}
		_, err = fmt.Fprintln(out, "Wrote the site to", dir)
		return err
	}
	listener, err := listen(addr)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Play at http://%v/ (Ctrl-C stops the server)\n", listener.Addr())
	return http.Serve(listener, files)
}

func listen(addr string) (net.Listener, error) {
	if addr != "" {
		return net.Listen("tcp", addr)
	}
	if listener, err := net.Listen("tcp", usualAddr); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "localhost:0")
}
