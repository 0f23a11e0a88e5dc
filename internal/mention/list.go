package mention

import (
	"errors"
	"slices"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/history/lineage"
	"github.com/refcheck/ref-check/internal/parallel"
	"github.com/refcheck/ref-check/internal/project/discover"
	"github.com/refcheck/ref-check/internal/repo"
	"github.com/refcheck/ref-check/internal/source"
)

// EachText reads the files that a check of names would, several at a time, and returns in order what visit makes of each.
// Results that are nil are left out. A file that cannot be read is no error, but an entry of unreadable.
func EachText[T any](f *Finder, names []string, visit func(*Text) (*T, error)) (results []*T, unreadable []error, err error) {
	selection, err := discover.ForScan.Select(f.workspace, names)
	if err != nil {
		return nil, nil, err
	}
	results = make([]*T, len(selection.Files))
	failures := make([]error, len(selection.Files))
	err = parallel.Each(len(results), func(i int) error {
		text, err := f.readNamed(selection.Files[i])
		if text != nil {
			defer text.Close()
			results[i], err = visit(text)
		}
		if _, isUnreadable := errors.AsType[*repo.ReadError](err); isUnreadable {
			failures[i] = err
			return nil
		}
		return err
	})
	unreadable = append(selection.Unreadable, slices.DeleteFunc(failures, func(failure error) bool { return failure == nil })...)
	return slices.DeleteFunc(results, func(result *T) bool { return result == nil }), unreadable, err
}

// Listing is the mentions in comments and prose, bound and judged.
type Listing struct {
	// Texts are the files that have any.
	Texts      []*Text
	Unreadable []error
}

// List finds the mentions that keep selects under the named files and folders. Keep may be nil.
func (f *Finder) List(names []string, keep func(*Mention) bool) (*Listing, error) {
	texts, unreadable, err := EachText(f, names, func(t *Text) (*Text, error) {
		t.echoes = slices.DeleteFunc(slices.Clone(t.Mentions), func(m Mention) bool { return !m.IsLinkText })
		t.Mentions = slices.DeleteFunc(t.Mentions, func(m Mention) bool {
			return t.isIncidental(&m) || keep != nil && !keep(&m) || t.SettingAt(m.Span.Start) != Prose
		})
		if len(t.Mentions) == 0 {
			return nil, nil
		}
		for i := range t.Mentions {
			m := &t.Mentions[i]
			m.Place, m.Binding = source.PlaceOf(t.File, m.Span), t.Binder().Bind(m.Span.Start)
			if m.Binding.Attachment == attach.Orphan { // a comment owes no one a construct
				m.Binding = attach.Binding{Attachment: attach.None}
			}
		}
		return t, nil
	})
	if err != nil {
		return nil, err
	}
	tracer := lineage.New(f.workspace)
	_ = parallel.EachWaiting(len(texts), func(i int) error {
		for j := range texts[i].Mentions {
			texts[i].judge(&texts[i].Mentions[j], tracer)
		}
		return nil
	})
	if err := tracer.Err(); err != nil {
		unreadable = append(unreadable, err)
	}
	return &Listing{texts, unreadable}, nil
}

// isIncidental reports whether a mention only repeats a link's address, or is a document's own name.
func (t *Text) isIncidental(m *Mention) bool {
	return m.IsLinkText || m.Path == t.Path && m.Anchor == ""
}

// References returns the mentions in order, as a report takes them.
func (l *Listing) References() (all []check.Reference) {
	for _, text := range l.Texts {
		for i := range text.Mentions {
			all = append(all, text.Mentions[i].Reference)
		}
	}
	return all
}
