package lsp

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/refcheck/ref-check/internal/repo"
)

const (
	// settleDelay lets a save or a checkout finish, since each is several changes.
	settleDelay = 50 * time.Millisecond
	// pollInterval is the shortest wait between two looks at folders. Polling takes at most one part in pollShare of a core.
	pollInterval = time.Second
	pollShare    = 20
	// clockSlack allows for file times, which are coarser than the clock.
	clockSlack = 20 * time.Millisecond
)

// watcher reports the paths that change in some folders. Those that the system will not watch, it polls.
type watcher struct {
	// root is reported when changes may have been lost.
	root string
	// system may be nil.
	system *fsnotify.Watcher
	report func(paths ...string)
	lists  chan watchList
	done   chan struct{}

	polled  map[string]listing
	pending map[string]bool
}

// watchList is folders to watch, which were last read at some time.
type watchList struct {
	folders []string
	// whole is set if the folders replace those of earlier lists.
	whole bool
	since time.Time
}

// notifier returns nil if folders must be polled. On macOS a watch holds every file open, and on Windows it keeps the folders above from being renamed.
func notifier() *fsnotify.Watcher {
	if runtime.GOOS != "linux" {
		return nil
	}
	system, _ := fsnotify.NewWatcher() // the user's watchers may have run out
	return system
}

func startWatcher(root string, system *fsnotify.Watcher, report func(paths ...string)) *watcher {
	const queued = 16
	w := &watcher{root, system, report, make(chan watchList, queued), make(chan struct{}), map[string]listing{}, map[string]bool{}}
	go w.run()
	return w
}

func (w *watcher) watch(list watchList) { w.lists <- list }

func (w *watcher) stop() { close(w.done) }

func (w *watcher) run() {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if w.system != nil {
		defer w.system.Close() //nolint:errcheck // Nothing was written.
		events, failures = w.system.Events, w.system.Errors
	}
	var settled, poll <-chan time.Time
	interval := pollInterval
	for {
		select {
		case list := <-w.lists:
			w.add(list)
		case event := <-events:
			if event.Op != fsnotify.Chmod {
				w.pending[event.Name] = true
			}
		case <-failures: //nolint:errcheck // Whatever the cause, events may have been lost.
			w.pending[w.root] = true
		case <-poll:
			started := time.Now()
			w.poll()
			poll = nil
			interval = max(pollInterval, pollShare*time.Since(started))
		case <-settled:
			w.report(slices.Collect(maps.Keys(w.pending))...)
			settled = nil
			w.pending = map[string]bool{}
		case <-w.done:
			return
		}
		if settled == nil && len(w.pending) > 0 {
			settled = time.After(settleDelay)
		}
		if poll == nil && len(w.polled) > 0 {
			poll = time.After(interval)
		}
	}
}

func (w *watcher) add(list watchList) {
	slices.Sort(list.folders)
	isDropped := func(dir string) bool {
		_, listed := slices.BinarySearch(list.folders, dir)
		return list.whole && !listed
	}
	maps.DeleteFunc(w.polled, func(dir string, _ listing) bool { return isDropped(dir) })
	watched := map[string]bool{}
	if w.system != nil {
		for _, dir := range w.system.WatchList() {
			watched[dir] = true
			if isDropped(dir) {
				_ = w.system.Remove(dir) // it may be gone already
			}
		}
	}
	for _, dir := range list.folders {
		if w.polled[dir] != nil {
			continue
		}
		// A folder that is watched is added again, since another may have taken its name.
		isWatched := w.system != nil && w.system.Add(dir) == nil
		if isWatched && watched[dir] {
			continue
		}
		entries := w.catchUp(dir, list.since.Add(-clockSlack))
		if !isWatched && entries != nil {
			w.polled[dir] = entries
		}
	}
}

// catchUp notes what changed in a folder between its being read and its being watched. It returns nil if there is no such folder.
func (w *watcher) catchUp(dir string, since time.Time) listing {
	info, err := os.Stat(dir)
	if repo.IsAbsent(err) {
		return nil
	}
	isRecent := func(modified time.Time) bool { return modified.After(since) && time.Until(modified) < time.Second }
	if err == nil && isRecent(info.ModTime()) {
		w.pending[dir] = true
	}
	entries := listFolder(dir)
	for name, entry := range entries {
		if isRecent(time.Unix(0, entry.modified)) {
			w.pending[filepath.Join(dir, name)] = true
		}
	}
	return entries
}

func (w *watcher) poll() {
	for dir, before := range w.polled {
		now := listFolder(dir)
		for _, side := range []listing{before, now} {
			for name := range side {
				if before[name] != now[name] {
					w.pending[filepath.Join(dir, name)] = true
				}
			}
		}
		w.polled[dir] = now
	}
}

// listing holds the entries of a folder by name.
type listing map[string]stamp

// stamp changes when a file does. For a folder it holds only the mode.
type stamp struct {
	mode           fs.FileMode
	size, modified int64
}

// listFolder gives no entries for a folder that cannot be read.
func listFolder(dir string) listing {
	entries, _ := os.ReadDir(dir)
	stamps := make(listing, len(entries))
	for _, entry := range entries {
		if entry.IsDir() {
			stamps[entry.Name()] = stamp{mode: fs.ModeDir}
		} else if info, err := entry.Info(); err == nil {
			stamps[entry.Name()] = stamp{info.Mode(), info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}
