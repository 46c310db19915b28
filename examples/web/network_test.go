package main

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const isControlled = "navigator.serviceWorker.controller"

// publish writes a site with its files dated ten days back, which lets a browser
// keep them for a day without asking.
func publish(t *testing.T, files site, dir string, age time.Duration) {
	t.Helper()
	err := files.write(dir)
	if err == nil {
		err = filepath.WalkDir(dir, func(file string, _ fs.DirEntry, _ error) error {
			return os.Chtimes(file, time.Time{}, time.Now().Add(-10*24*time.Hour+age))
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Go's file server sends Last-Modified, and redirects index.html to its folder.
func TestAnUpdateComesWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	publish(t, versionOf(t), dir, 0)
	var holdBack atomic.Bool
	var refused atomic.Int32
	b := newTabFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if holdBack.Load() && strings.HasSuffix(r.URL.Path, "page.js") {
			refused.Add(1)
			http.NotFound(w, r)
			return
		}
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	}))
	b.open(seed42)
	b.wait(isControlled)
	b.keys("d")
	for range 2 {
		b.visit("index.html")
		b.waitText("#moves", "3")
	}

	const update = "navigator.serviceWorker.getRegistration().then(r => r.update())"
	holdBack.Store(true)
	publish(t, versionOf(t, "score", "points"), dir, time.Hour)
	b.js(update)
	b.wait(`navigator.serviceWorker.getRegistration().then(r => !r.installing)`)
	b.reload()
	b.waitText("#score", "30")
	if refused.Load() == 0 {
		t.Error("the new version was never asked for")
	}

	holdBack.Store(false)
	b.wait(`navigator.serviceWorker.getRegistration().then(r => !r.installing)`)
	b.js(update)
	b.waitText("#notice", "A new version is ready")
	b.keys("h") // the open page goes on with its own
	b.wait(button("Play it"))
	b.reload()
	b.waitText("#points", "30")
}

// hangable returns a host that never answers while its switch is on.
func hangable(t *testing.T, host http.Handler) (http.Handler, *atomic.Bool) {
	hang := new(atomic.Bool)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hang.Load() {
			select {
			case <-r.Context().Done():
			case <-t.Context().Done():
			}
			return
		}
		host.ServeHTTP(w, r)
	}), hang
}

func TestANetworkThatHangsStopsNothing(t *testing.T) {
	for name, serviceWorker := range map[string]bool{"stored": true, "open": false} {
		t.Run(name, func(t *testing.T) {
			host, hang := hangable(t, versionOf(t))
			b := newTabFor(t, host)
			if !serviceWorker {
				b.beforeLoad("delete Navigator.prototype.serviceWorker")
			}
			b.open(seed42)
			if serviceWorker {
				b.wait(isControlled)
			}
			hang.Store(true)
			if serviceWorker {
				b.reload()
			}
			b.click("#hint")
			b.waitText("#message", "Chance of a win")
			b.deal("draw1", "easy", "")
			b.waitText("#title", "Classic Easy")
		})
	}
}

func TestAFileThatFailsToLoadIsReported(t *testing.T) {
	var missing atomic.Value
	files := versionOf(t)
	b := newTabFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, missing.Load().(string)) {
			http.NotFound(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	b.mayThrow.Store(true)
	// A service worker could gather a whole site from two of these visits, and then serve that.
	b.beforeLoad("delete Navigator.prototype.serviceWorker")
	for _, name := range []string{"app.js", "board.js", "wasm_exec.js", "worker.js", "klondike.wasm"} {
		missing.Store(name)
		b.visit("")
		b.waitText("#notice", "The game could not be loaded")
		b.want(query("#message p")+".textContent", "")
	}
}

func TestAWorkerThatDiesIsReportedAndReplaced(t *testing.T) {
	b := newTab(t)
	// The program is made to exit, as it does for want of memory, or to hang, for as long as there is a fate.
	b.beforeLoad(`{
		const RealWorker = Worker, realTimeout = setTimeout;
		window.Worker = class extends RealWorker {
			constructor(script) {
				super(!window.fate ? script : URL.createObjectURL(new Blob([` + "`importScripts(${JSON.stringify(script)}); Object.defineProperty(self, 'klondikeSearch', {get: () => () => { ${fate} }, set() {}})`" + `])));
			}
		};
		window.setTimeout = (f, time, ...rest) => realTimeout(f, window.fate ? Math.min(time, 1500) : time, ...rest);
		window.fate = new URLSearchParams(location.hash).get("fate");
	}`)
	for fate, want := range map[string]string{"return": "want of memory", "for(;;);": "no answer"} {
		b.open(seed42 + "&fate=" + strings.ReplaceAll(fate, ";", "%3B"))
		b.click("#hint")
		b.waitText("#message", want)
		b.js("window.fate = null")
		b.press("Try again")
		b.waitText("#message", "Chance of a win")
	}
}

func TestAFaultIsNotShownAsARefusal(t *testing.T) {
	b := newTab(t)
	b.open(seed42)
	b.mayThrow.Store(true)
	b.js(`klondikePlay = () => ({fault: "a bug"})`)
	b.click(card("AS"))
	b.waitText("#notice", "The game has a fault, through no mistake of yours")
	b.want(query("#message p")+".textContent", "")
	b.want(query(".refused"), "null")
}

func TestEmptiedCachesAreFilledAgain(t *testing.T) {
	host, hang := hangable(t, versionOf(t))
	b := newTabFor(t, host)
	b.open(seed42)
	b.wait(isControlled)
	b.js(`caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))`)
	b.reload()
	b.wait(`caches.match("./")`)
	hang.Store(true)
	b.reload()
	b.want(query("#notice")+".hidden", "true")
}

// The first release's worker fetched from the network first, so a new page ran under the old worker.
func TestTheVersionThatIsRunningIsNotOffered(t *testing.T) {
	files := versionOf(t)
	var updated atomic.Bool
	b := newTabFor(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/"+workerFile && !updated.Load() {
			site{workerFile: []byte("onactivate = () => clients.claim()")}.ServeHTTP(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	b.open(seed42)
	b.wait(isControlled)
	b.reload()
	updated.Store(true)
	b.js(`new Promise(changed => {
		navigator.serviceWorker.addEventListener("controllerchange", changed);
		navigator.serviceWorker.getRegistration().then(r => r.update());
	}).then(() => navigator.serviceWorker.oncontrollerchange())`)
	b.want(query("#notice")+".hidden", "true")
}
