package lsp

import (
	"cmp"
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/engine"
)

// checker keeps a session for each workspace folder, and for each other project that has a file open.
// Changes that arrive during a check are taken together by the next, so there is no delay to tune.
type checker struct {
	editor   *editorState
	client   protocol.Client
	backends []attach.Backend
	wake     chan struct{}
	queries  chan func(*snapshot)
	// refreshesLenses is set if the client can be asked to fetch its code lenses again.
	refreshesLenses atomic.Bool

	mu      sync.Mutex
	changed map[string]bool

	// The rest belongs to run's goroutine. Sessions has the innermost folders first.
	sessions []*session
	// roots holds, for an open file outside the workspace folders, its project's root or "".
	roots map[string]string
	// published holds the files that have diagnostics.
	published map[string]uri.URI
	// lensesStale fires once changes have paused. It is nil if no lens may be stale.
	lensesStale <-chan time.Time
}

type session struct {
	*engine.Session
	watcher *watcher
	// shown holds the errors that the user has been told of, and that may still hold.
	shown map[string]bool
}

func newChecker(editor *editorState, client protocol.Client, backends []attach.Backend) *checker {
	return &checker{
		editor: editor, client: client, backends: backends, wake: make(chan struct{}, 1), queries: make(chan func(*snapshot)),
		changed: map[string]bool{}, published: map[string]uri.URI{},
	}
}

// notice asks for a check, and names what has changed.
func (c *checker) notice(paths ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, path := range paths {
		c.changed[path] = true
	}
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// noticeBuffer is notice for a change in the editor. Settings count only once they are saved, as they do for git.
func (c *checker) noticeBuffer(path string) {
	if !engine.IsSetting(path) {
		c.notice(path)
	}
}

func (c *checker) takeChanged() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := slices.Collect(maps.Keys(c.changed))
	c.changed = map[string]bool{}
	return changed
}

const (
	// retryDelay is the wait after a check has failed, when it is not known which folders to watch.
	retryDelay = time.Second
	lensDelay  = 500 * time.Millisecond
)

func (c *checker) run(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if slices.ContainsFunc(c.sessions, (*session).Failed) {
			retry = time.After(retryDelay)
		}
		select {
		case <-c.wake:
			c.check(ctx)
		case <-retry:
			c.check(ctx)
		case <-c.lensesStale:
			c.lensesStale = nil
			go c.client.CodeLensRefresh(ctx) //nolint:errcheck // A client that refuses keeps its lenses.
		case query := <-c.queries:
			query(c.check(ctx))
		case <-ctx.Done():
			c.keepOnly(nil)
			return
		}
	}
}

// citers returns the annotations that lead to a file once every change so far is checked, and the text that they were found in.
func (c *checker) citers(ctx context.Context, path string) ([]engine.Citer, *snapshot, error) {
	var citers []engine.Citer
	answered := make(chan *snapshot, 1)
	query := func(checked *snapshot) {
		for _, open := range c.sessions {
			citers = append(citers, open.Citers(path)...)
		}
		answered <- checked
	}
	select {
	case c.queries <- query:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	select {
	case checked := <-answered:
		slices.SortFunc(citers, func(a, b engine.Citer) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Span.Start-b.Span.Start) })
		return slices.Compact(citers), checked, nil
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
}

// check brings the sessions and the diagnostics up to date.
func (c *checker) check(ctx context.Context) *snapshot {
	changed := c.takeChanged()
	taken := c.editor.snapshot()
	var touched, wanted []string
	update := func(dir string) {
		if dir != "" && !slices.Contains(wanted, dir) {
			wanted = append(wanted, dir)
			touched = append(touched, c.update(ctx, c.sessionAt(ctx, dir), taken, changed)...)
		}
	}
	for _, open := range taken.folders {
		update(open.path)
	}
	for _, root := range c.otherRoots(ctx, taken) {
		update(root)
	}
	touched = append(touched, c.keepOnly(wanted)...)
	slices.Sort(touched)
	for _, path := range slices.Compact(touched) {
		c.publish(ctx, taken, path)
	}
	if len(changed) > 0 && c.refreshesLenses.Load() && taken.showsMarkdown() {
		c.lensesStale = time.After(lensDelay)
	}
	return taken
}

// otherRoots returns the projects of the open files that no workspace folder covers.
func (c *checker) otherRoots(ctx context.Context, taken *snapshot) []string {
	roots := map[string]string{}
	for path := range taken.buffers {
		if slices.ContainsFunc(taken.folders, func(open folder) bool { return c.sessionAt(ctx, open.path).Covers(path) }) {
			continue
		}
		root, known := c.roots[path]
		if !known {
			root, _ = engine.ProjectRoot(ctx, existingFolder(path)) // a file in no project is not checked
		}
		roots[path] = root
	}
	c.roots = roots
	return slices.Collect(maps.Values(roots))
}

func (c *checker) sessionAt(ctx context.Context, dir string) *session {
	if i := slices.IndexFunc(c.sessions, func(open *session) bool { return open.Dir == dir }); i >= 0 {
		return c.sessions[i]
	}
	opened := &session{engine.NewSession(ctx, dir, c.backends), startWatcher(dir, notifier(), c.notice), map[string]bool{}}
	c.sessions = append(c.sessions, opened)
	slices.SortFunc(c.sessions, func(a, b *session) int { return len(b.Dir) - len(a.Dir) })
	return opened
}

// keepOnly closes the sessions of other folders, and returns the files that had findings in them.
func (c *checker) keepOnly(dirs []string) (touched []string) {
	var kept []*session
	for _, open := range c.sessions {
		if slices.Contains(dirs, open.Dir) {
			kept = append(kept, open)
			continue
		}
		touched = append(touched, open.Faulty()...)
		open.Close()
		open.watcher.stop()
	}
	c.sessions = kept
	return touched
}

func (c *checker) update(ctx context.Context, open *session, taken *snapshot, changed []string) []string {
	started := time.Now()
	overlay := taken.overlay()
	maps.DeleteFunc(overlay, func(path string, _ []byte) bool { return engine.IsSetting(path) })
	update, err := open.Update(overlay, changed)
	if err != nil {
		c.show(ctx, open, protocol.MessageTypeError, []error{err}, true)
		return update.Files
	}
	c.show(ctx, open, protocol.MessageTypeWarning, update.Unreadable, update.Whole)
	if update.Whole || len(update.Folders) > 0 {
		open.watcher.watch(watchList{update.Folders, update.Whole, started})
	}
	if update.Whole {
		go debug.FreeOSMemory()
	}
	return update.Files
}

// show tells the user of the errors that are new. If they are all that there are, the others are forgotten.
func (c *checker) show(ctx context.Context, open *session, kind protocol.MessageType, failures []error, all bool) {
	before := maps.Clone(open.shown)
	if all {
		clear(open.shown)
	}
	var news []string
	for _, failure := range failures {
		message := failure.Error()
		if !before[message] && !open.shown[message] {
			news = append(news, message)
		}
		open.shown[message] = true
	}
	if len(news) > 0 {
		showMessage(ctx, c.client, kind, abridged(news))
	}
}
