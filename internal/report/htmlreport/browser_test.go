package htmlreport_test

import (
	"bytes"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/refcheck/ref-check/internal/cli"
	"github.com/refcheck/ref-check/internal/testkit"
)

// write returns the page for the project in dir.
func write(t testing.TB, dir string, flags ...string) []byte {
	t.Helper()
	var page, complaints bytes.Buffer
	if status := cli.Main(append([]string{"--format=html", dir}, flags...), cli.Streams{Out: &page, Err: &complaints}); status > 1 {
		t.Fatalf("exit status %d: %s", status, &complaints)
	}
	return page.Bytes()
}

// save returns the address of a file that holds the page for the project in dir.
func save(t testing.TB, dir string, flags ...string) string {
	t.Helper()
	path := filepath.Join(testkit.Folder(t, testkit.Files{"report.html": string(write(t, dir, flags...))}), "report.html")
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// browser is headless Chromium, showing one page.
type browser struct {
	testing.TB
	ctx     context.Context
	address string
}

// open shows the page for the project in dir. The test fails if the page asks for anything, logs an error or throws.
func open(t testing.TB, dir string, flags ...string) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Need(t, "chromium")), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root, Chromium will not start with its sandbox
	address := save(t, dir, flags...)

	// The test's own context ends before its cleanups, which would kill the browser rather than close it.
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)

	b := &browser{t, ctx, address}
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if event.Request.URL != b.address && !strings.HasPrefix(event.Request.URL, "data:") {
				t.Errorf("the page asked for %s", event.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw %s", event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			t.Errorf("the browser logged %s", event.Entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	b.load()
	return b
}

func (b *browser) load() {
	b.Helper()
	b.do(chromedp.Navigate(b.address))
	b.until(`document.querySelector('#tabs [aria-current=page]')`)
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b *browser) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// search goes to the search field by its key. Unlike a keyboard, chromedp types the slash although the page has taken it.
func (b *browser) search(text string) {
	b.Helper()
	b.press("/" + kb.Backspace + text)
}

func (b *browser) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// until waits for a JavaScript expression, which may use args, to be true.
func (b *browser) until(expression string, args ...any) {
	b.Helper()
	poll := chromedp.PollFunction[bool]("(...args) => Boolean("+expression+")", chromedp.WithPollingArgs(args...), chromedp.WithPollingInterval(10*time.Millisecond))
	if _, err := chromedp.Run(b.ctx, poll); err != nil {
		shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.body.innerText`))
		b.Fatalf("%s with %q: %v; the page shows:\n%s", expression, args, err, shown)
	}
}

// shows waits until the elements that match selector hold the given texts, one each, in order.
func (b *browser) shows(selector string, texts ...string) {
	b.Helper()
	b.until(`((found) => found.length === args[1].length && found.every((element, i) => element.textContent.includes(args[1][i])))([...document.querySelectorAll(args[0])])`,
		selector, texts)
}
