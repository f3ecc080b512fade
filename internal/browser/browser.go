package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"benchsite/internal/needs"
)

// patience bounds each step. It is long because tests share a small machine.
const patience = 90 * time.Second

// A Tab is a page that lives as long as its test, and shares no storage with another.
type Tab struct {
	tb  testing.TB
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

// New opens a tab 1280 pixels wide.
func New(tb testing.TB) *Tab {
	tb.Helper()
	// The shell has no windows or menus to draw, and takes a fraction of the time.
	program := needs.Program(tb, "install Chromium, such as Debian's package chromium-headless-shell",
		"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	shared.once.Do(func() { shared.err = start(program) })
	if shared.err != nil {
		tb.Fatalf("start the browser: %v", shared.err)
	}
	ctx, closeTab := chromedp.NewContext(shared.ctx, chromedp.WithNewBrowserContext())
	tb.Cleanup(closeTab)
	t := &Tab{tb: tb, ctx: ctx}
	t.check("open a tab", chromedp.Listen(ctx, t.record))
	t.Resize(1280, 900)
	return t
}

// Serve serves a folder on loopback, under a sub-path and a strict content
// security policy, and returns its address with a closing slash.
func Serve(tb testing.TB, dir string) string {
	files := http.StripPrefix("/sub/path", http.FileServer(http.Dir(dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'self'; object-src 'none'")
		files.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	return server.URL + "/sub/path/"
}

// FileURL returns the file:// address of a path in a folder.
func FileURL(dir, path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, path))}).String()
}

func (t *Tab) record(event any) {
	var message string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		message = e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			message += " " + thrown.Description
		}
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			message = "console.error: " + string(e.Args[0].Value) + e.Args[0].Description
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			message = e.Entry.Text + " " + e.Entry.URL
		}
	}
	if message != "" {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.errors = append(t.errors, message)
	}
}

// Errors returns what the console has shown as errors since the last call.
func (t *Tab) Errors() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	errors := t.errors
	t.errors = nil
	return errors
}

func (t *Tab) check(doing string, err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatalf("%s: %v (console: %q)", doing, err, t.Errors())
	}
}

// Do runs chromedp's own actions.
func (t *Tab) Do(doing string, steps ...chromedp.Action[chromedp.Void]) {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	t.check(doing, chromedp.Do(ctx, steps...))
}

// Open loads a page.
func (t *Tab) Open(address string) {
	t.tb.Helper()
	t.Do("open "+address, chromedp.Navigate(address))
}

// Reload loads the present address again.
func (t *Tab) Reload() {
	t.tb.Helper()
	t.Do("reload", chromedp.Reload())
}

// Click clicks the first match of a CSS selector with the mouse.
func (t *Tab) Click(selector string) {
	t.tb.Helper()
	t.Do("click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Fill sets the value of a field and tells the page, as typing or choosing does.
func (t *Tab) Fill(selector, value string) {
	t.tb.Helper()
	Eval[bool](t, `{
		const field = document.querySelector(`+Quote(selector)+`);
		field.value = `+Quote(value)+`;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));
		true
	}`)
}

// Text returns the visible text of the first match of a CSS selector.
func (t *Tab) Text(selector string) string {
	t.tb.Helper()
	return Eval[string](t, "document.querySelector("+Quote(selector)+").innerText")
}

// Settle waits until the page has drawn what was asked of it so far.
func (t *Tab) Settle() {
	t.tb.Helper()
	Eval[bool](t, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// Wait waits until a JavaScript expression is truthy, across page loads.
func (t *Tab) Wait(expression string) {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		if done, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); err == nil && done {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	t.check("wait for "+expression, ctx.Err())
}

// Resize sets the size of the window.
func (t *Tab) Resize(width, height int64) {
	t.tb.Helper()
	t.Do("resize", chromedp.EmulateViewport(width, height))
}

// SetScheme makes the system prefer "light" or "dark".
func (t *Tab) SetScheme(scheme string) {
	t.tb.Helper()
	_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	t.check("set the colour scheme", err)
}

// DisableScripts turns JavaScript off for the pages opened from now on.
func (t *Tab) DisableScripts() {
	t.tb.Helper()
	_, err := chromedp.Call(t.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	t.check("turn scripts off", err)
}

// Eval returns the value of a JavaScript expression, once a promise has settled.
func Eval[T any](t *Tab, expression string) T {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	t.check(fmt.Sprintf("evaluate %.120s", expression), err)
	return value
}

// Quote returns text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return string(quoted)
}
