package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var (
	screenshots = flag.String("screenshots", "", "write screenshots to this folder")

	patience = flag.Duration("patience", time.Minute, "how long to wait for the page")

	gathered = sync.OnceValues(gather)
)

// versionOf returns the site, with the ids of some elements renamed from old to new.
func versionOf(t *testing.T, oldAndNew ...string) site {
	files, err := gathered()
	if err != nil {
		t.Fatal(err)
	}
	files = maps.Clone(files)
	for pair := range slices.Chunk(oldAndNew, 2) {
		for _, name := range []string{pageFile, "page.js"} {
			files[name] = bytes.ReplaceAll(files[name], []byte(quoted(pair[0])), []byte(quoted(pair[1])))
		}
	}
	return files.versioned()
}

// folder is where the tests serve the game, which must work from any.
const folder = "/games/klondike/"

// A tab is the game in a browser of its own, with its own server.
type tab struct {
	t      *testing.T
	ctx    context.Context
	server *httptest.Server

	// The time of the last click. Events carry their own times, so a test need not wait
	// between two clicks that are meant, and a busy machine cannot stretch a double-click.
	clickTime time.Time

	mayThrow atomic.Bool // a test has broken the page on purpose
}

func chromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	// Unlike a skip's message, this shows without -v.
	fmt.Println("skipping", t.Name()+": Chromium is not installed")
	t.SkipNow()
	return ""
}

// newTab starts a desktop-sized browser that asks for reduced motion.
func newTab(t *testing.T) *tab { return newTabFor(t, versionOf(t)) }

// newTabFor is newTab with another host.
func newTabFor(t *testing.T, host http.Handler) *tab { return newTabWith(t, host, ",BackForwardCache") }

// newTabWith is newTabFor with some more of Chromium's features turned off, each after a comma.
func newTabWith(t *testing.T, host http.Handler, disabled string) *tab {
	if testing.Short() {
		t.Skip("-short leaves the browser out")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium(t)), chromedp.WSURLReadTimeout(time.Minute),
		// Chromium would spend a third of the time on its own address bar, and on a new process for each visit.
		chromedp.Flag("disable-features", "site-per-process,Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"+disabled))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root with it
	}
	server := httptest.NewServer(http.StripPrefix(strings.TrimSuffix(folder, "/"), host))
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	t.Cleanup(cancel)
	b := &tab{t: t, ctx: ctx, server: server}
	b.setUp()
	return b
}

// another opens a second tab in the same browser.
func (b *tab) another() *tab {
	ctx, cancel := chromedp.NewContext(b.ctx)
	b.t.Cleanup(cancel)
	other := &tab{t: b.t, ctx: ctx, server: b.server}
	other.setUp()
	return other
}

func (b *tab) setUp() {
	chromedp.ListenTarget(b.ctx, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok && !b.mayThrow.Load() {
			b.t.Errorf("the page threw %v", thrown.ExceptionDetails)
		}
	})
	b.do(chromedp.EmulateViewport(1100, 760))
	b.motion("reduce")
}

func (b *tab) do(actions ...chromedp.Action) {
	b.t.Helper()
	if err := chromedp.Run(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) motion(preference string) { b.prefer(preference, "light") }

func (b *tab) prefer(motion, colours string) {
	b.do(emulation.SetEmulatedMedia().WithFeatures([]*emulation.MediaFeature{
		{Name: "prefers-reduced-motion", Value: motion}, {Name: "prefers-color-scheme", Value: colours},
	}))
}

func (b *tab) bePhone() {
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// beforeLoad has a script run ahead of the game's own, from the next load on.
func (b *tab) beforeLoad(script string) {
	b.do(chromedp.ActionFunc(func(ctx context.Context) error {
		_, err := page.AddScriptToEvaluateOnNewDocument(script).Do(ctx)
		return err
	}))
}

// open loads the game afresh, with a link.
func (b *tab) open(link string) {
	b.t.Helper()
	b.visit("#" + link)
	b.wait(`!document.querySelector("nav").inert`)
}

// visit starts to load an address in the game's folder.
func (b *tab) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.server.URL+folder+path))
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.wait(`!document.querySelector("nav").inert`)
}

// js returns the value of an expression, as a string.
func (b *tab) js(expression string) (value string) {
	b.t.Helper()
	await := func(p *runtime.EvaluateParams) *runtime.EvaluateParams { return p.WithAwaitPromise(true) }
	b.do(chromedp.Evaluate("Promise.resolve("+expression+").then(String)", &value, await))
	return value
}

func (b *tab) want(expression, want string) {
	b.t.Helper()
	if got := b.js(expression); got != want {
		b.t.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

func (b *tab) wait(condition string) {
	b.t.Helper()
	b.waitUntil(condition, func() bool { return b.js("Promise.resolve("+condition+").then(Boolean)") == "true" })
}

func (b *tab) waitUntil(what string, done func() bool) {
	b.t.Helper()
	deadline := time.Now().Add(*patience)
	for poll := time.Tick(10 * time.Millisecond); !done(); <-poll {
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the page says:\n%s", what, b.js(`[...document.querySelectorAll("header, footer, section, dialog")].filter(e => !e.hidden && e.open !== false).map(e => e.innerText)`))
		}
	}
}

func quoted(s string) string {
	text, _ := json.Marshal(s) // a string always encodes
	return string(text)
}

func query(selector string) string { return "document.querySelector(" + quoted(selector) + ")" }

// waitText waits until an element's text has some words in it.
func (b *tab) waitText(selector, words string) {
	b.t.Helper()
	b.wait(query(selector) + ".textContent.includes(" + quoted(words) + ")")
}

func (b *tab) wantMoves(moves string) {
	b.t.Helper()
	b.want(query("#moves")+".textContent", moves)
}

func card(id string) string { return `[data-card="` + id + `"]` }

// point returns a spot near the top of an element, where a card always shows.
func (b *tab) point(selector string) (x, y float64) {
	b.t.Helper()
	if _, err := fmt.Sscan(b.js("(r => `${r.x + r.width / 4} ${r.y + 8}`)("+query(selector)+".getBoundingClientRect())"), &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return x, y
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.js(query(selector) + `.scrollIntoView({block: "nearest"})`)
	x, y := b.point(selector)
	b.clickAt(time.Second, x, y)
}

// clickAt clicks on a spot, some time after the last click.
func (b *tab) clickAt(after time.Duration, x, y float64) {
	b.t.Helper()
	b.slip(after, x, y, 0)
}

// slip is clickAt with a pointer that moves sideways while it is down.
func (b *tab) slip(after time.Duration, x, y, by float64) {
	b.t.Helper()
	if after >= time.Second && b.clickTime.Before(time.Now()) {
		b.clickTime = time.Now()
	}
	b.clickTime = b.clickTime.Add(after)
	for i, kind := range []input.MouseType{input.MousePressed, input.MouseMoved, input.MouseReleased} {
		b.mouseAt(b.clickTime, input.DispatchMouseEvent(kind, x+by*float64(min(i, 1)), y).WithButton(input.Left).WithClickCount(1))
	}
}

// doubleClick clicks twice on one spot, whatever is there the second time.
func (b *tab) doubleClick(selector string) {
	b.t.Helper()
	x, y := b.point(selector)
	b.clickAt(time.Second, x, y)
	b.clickAt(200*time.Millisecond, x, y)
}

// settle waits until the worker has answered all that it was asked, by asking one thing more.
func (b *tab) settle() {
	b.t.Helper()
	b.js(`import(` + query("script[type=module]") + `.src.replace("app.js", "engine.js"))
		.then(engine => engine.search({topic: "deal", variant: "draw1", source: "seed"}, new AbortController().signal))`)
}

// passTime makes it some seconds later for the game's clock, and waits until that is on show.
func (b *tab) passTime(seconds int) {
	b.t.Helper()
	b.js(fmt.Sprintf(`(now => performance.now = () => now() + %d)(performance.now.bind(performance))`, 1000*seconds))
	b.js(`new Promise(shown => new MutationObserver(shown).observe(` + query("#time") + `, {childList: true}))`)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.js(query(selector) + ".textContent")
}

// more presses a button of the More dialog.
func (b *tab) more(selector string) {
	b.t.Helper()
	b.js(query("#more") + ".click()")
	b.click(selector)
}

// mouseAt sends a mouse event with a given time. WithTimestamp would drop the fraction of a second.
func (b *tab) mouseAt(at time.Time, event *input.DispatchMouseEventParams) {
	b.t.Helper()
	timed := struct {
		*input.DispatchMouseEventParams
		Timestamp float64 `json:"timestamp"`
	}{event, float64(at.UnixMicro()) / 1e6}
	b.do(chromedp.ActionFunc(func(ctx context.Context) error {
		return cdp.Execute(ctx, input.CommandDispatchMouseEvent, timed, nil)
	}))
}

// press clicks the button of a bar that has a label, once it is there.
func (b *tab) press(label string) {
	b.t.Helper()
	b.wait(button(label))
	b.js(button(label) + ".click()")
}

func button(label string) string {
	return `[...document.querySelectorAll(".bar button, #review-panel menu button")].find(b => b.checkVisibility() && b.textContent === ` + quoted(label) + ")"
}

func (b *tab) drag(from, to string) {
	b.t.Helper()
	x, y := b.point(from)
	toX, toY := b.point(to)
	mouse := func(kind input.MouseType, x, y float64) chromedp.Action {
		return input.DispatchMouseEvent(kind, x, y).WithButton(input.Left).WithClickCount(1)
	}
	b.do(mouse(input.MousePressed, x, y), mouse(input.MouseMoved, (x+toX)/2, (y+toY)/2), mouse(input.MouseMoved, toX, toY), mouse(input.MouseReleased, toX, toY))
}

// touch puts a finger on the first element, slides it over the others, and lifts it.
func (b *tab) touch(selectors ...string) {
	b.t.Helper()
	var actions []chromedp.Action
	kind := input.TouchStart
	for _, selector := range selectors {
		x, y := b.point(selector)
		actions, kind = append(actions, input.DispatchTouchEvent(kind, []*input.TouchPoint{{X: x, Y: y}})), input.TouchMove
	}
	b.do(append(actions, input.DispatchTouchEvent(input.TouchEnd, []*input.TouchPoint{}))...)
}

func (b *tab) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// deal fills in the form for a new game, and sends it.
func (b *tab) deal(variant, source, text string) {
	b.t.Helper()
	b.js(fmt.Sprintf(`(f => { %s.click(); f.variant.value = %s; f.source.value = %s; f.seed.value = f.paste.value = %s; f.onchange() })(%s)`,
		query("#new"), quoted(variant), quoted(source), quoted(text), query("#new-form")))
	b.click("#deal")
}

func (b *tab) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	var png []byte
	b.do(chromedp.CaptureScreenshot(&png))
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o666); err != nil {
		b.t.Fatal(err)
	}
}
