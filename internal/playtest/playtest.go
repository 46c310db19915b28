// Package playtest has the tests and benchmarks that play hundreds of games through the public API.
// Its other files are the helpers that those tests share with the tests in the root.
package playtest

import (
	"flag"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

var vectors = flag.String("vectors", "", "folder of expected values (default testdata)")

// Main runs a package's tests. It seeds rapid, so that a run can be repeated. A property is checked
// so many times, or FullChecks times with -long, which begin with the same cases. The command line
// overrides both: -rapid.seed=0 -rapid.checks=10000 explores further.
func Main(m *testing.M, testdata string, checks int) {
	flag.Parse()
	if *testsize.Long {
		checks = FullChecks
	}
	defaults := map[string]string{"vectors": testdata, "rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, value := range defaults {
		must(0, flag.Set(name, value))
	}
	debug.SetGCPercent(800) // the tests make much garbage, and keep little
	m.Run()
}

// FullChecks is how many cases a property is checked on with -long.
const FullChecks = 200

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A Failer is a *testing.T, a *testing.B or a *rapid.T.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func Presets() []Variant {
	return []Variant{Classic(), DrawThree(), Vegas(), Territory(), TerritoryReserve(), TerritoryNoStock()}
}

func ReadVectors(name string) []byte { return must(os.ReadFile(filepath.Join(*vectors, name))) }

// ReadRows returns the tab-separated lines of a file of expected values.
func ReadRows(t Failer, name string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(string(ReadVectors(name))) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return rows
}

// Slow marks a test that takes a third of a second or more.
func Slow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	t.Parallel()
}

// WantTried fails a property that held because it was hardly ever put to the test.
func WantTried(t *testing.T, tried, least int) {
	t.Helper()
	if testing.Short() {
		least = max(least/10, 1) // rapid then tries a fifth as many, which vary more
	}
	if tried < least {
		t.Errorf("only %d cases were tried, want at least %d", tried, least)
	}
}
