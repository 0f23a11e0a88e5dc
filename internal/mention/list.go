package mention

import (
	"errors"
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// ReadAll reads the files that a check of names would, several at a time, and returns in order those that keep accepts.
// Keep must hold on to no part of a file's text. A file that cannot be read is no error, but an entry of unreadable.
func (f *Finder) ReadAll(names []string, keep func(*Text) (bool, error)) (texts []*Text, unreadable []error, err error) {
	selection, err := discover.ForScan.Select(f.workspace, names)
	if err != nil {
		return nil, nil, err
	}
	texts = make([]*Text, len(selection.Files))
	failures := make([]error, len(texts))
	err = f.workspace.ReadEach(selection.Files, func(i int, file *source.File, err error) error {
		if err == nil {
			texts[i], err = f.readKept(file, keep)
		}
		if _, isUnreadable := errors.AsType[*repo.ReadError](err); !isUnreadable {
			return err
		}
		if repo.IsFailure(err) {
			failures[i] = err
		}
		return nil
	})
	texts = slices.DeleteFunc(texts, func(text *Text) bool { return text == nil })
	for _, text := range texts {
		f.qualifiers.doubt(text)
	}
	return texts, append(selection.Unreadable, slices.DeleteFunc(failures, func(failure error) bool { return failure == nil })...), err
}

// readKept returns nil for a file that is not kept.
func (f *Finder) readKept(file *source.File, keep func(*Text) (bool, error)) (*Text, error) {
	text, err := f.read(file)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	if kept, err := keep(text); !kept || err != nil {
		return nil, err
	}
	file.Text = slices.Clone(file.Text) // the reader goes on to use its own
	return text, nil
}

// Listing is the mentions in comments and prose, each with its final status.
type Listing struct {
	// Texts are the files that have any.
	Texts      []*Text
	Unreadable []error
}

// List finds the mentions under the named files and folders. Unless bindAll is set, it binds only those that may be dead or stale.
func (f *Finder) List(names []string, bindAll bool) (*Listing, error) {
	binds := func(m *Mention) bool { return bindAll || m.Status != resolve.Resolved }
	texts, unreadable, err := f.ReadAll(names, func(t *Text) (bool, error) {
		for i := range t.Mentions {
			if m := &t.Mentions[i]; m.IsLinkText && m.Target.Kind == annotation.Path {
				t.echoes = append(t.echoes, *m)
			}
		}
		t.Mentions = slices.DeleteFunc(t.Mentions, func(m Mention) bool {
			return t.isIncidental(&m) || !t.isStated(m.Span.Start) || binds(&m) && t.SettingAt(m.Span.Start) != Prose
		})
		for i := range t.Mentions {
			m := &t.Mentions[i]
			m.Place = source.PlaceOf(t.File, m.Span)
			if binds(m) {
				m.Binding = t.Binder().Bind(m.Span.Start)
			}
			if m.Binding.Attachment == attach.Orphan { // a comment owes no one a construct
				m.Binding = attach.Binding{Attachment: attach.None}
			}
		}
		return len(t.Mentions) > 0, nil
	})
	if err != nil {
		return nil, err
	}
	tracer := lineage.New(f.workspace)
	parallel.Visit(texts, func(_ int, t *Text) {
		for i := range t.Mentions {
			t.judge(&t.Mentions[i], tracer)
		}
	})
	if err := tracer.Err(); err != nil {
		unreadable = append(unreadable, err)
	}
	return &Listing{texts, unreadable}, nil
}

// Tally is a count of mentions, of the files that hold them, and of those of each document's path.
type Tally struct {
	Mentions, Files int
	ByDocument      map[string]int
}

// Tally counts the mentions in the whole repository that keep selects. It binds nothing and reads no history.
func (f *Finder) Tally(keep func(*check.Reference) bool) (Tally, error) {
	texts, _, err := f.ReadAll([]string{"."}, func(t *Text) (bool, error) {
		t.Mentions = slices.DeleteFunc(t.Mentions, func(m Mention) bool {
			return m.Path == "" || t.isIncidental(&m) || !keep(&m.Reference) || !t.isStated(m.Span.Start)
		})
		return len(t.Mentions) > 0, nil
	})
	tally := Tally{ByDocument: map[string]int{}}
	for _, t := range texts {
		before := tally.Mentions
		for i := range t.Mentions {
			if m := &t.Mentions[i]; m.Doubt != Foreign {
				tally.ByDocument[m.Path]++
				tally.Mentions++
			}
		}
		tally.Files += min(1, tally.Mentions-before)
	}
	return tally, err
}

// isIncidental reports whether a mention only repeats a link's address, or is a document's own name.
func (t *Text) isIncidental(m *Mention) bool {
	return m.IsLinkText || m.Path == t.Path && m.Anchor == ""
}

// References returns the mentions in order, as a report takes them.
func (l *Listing) References() (all []*check.Reference) {
	for _, text := range l.Texts {
		for i := range text.Mentions {
			all = append(all, &text.Mentions[i].Reference)
		}
	}
	return all
}
