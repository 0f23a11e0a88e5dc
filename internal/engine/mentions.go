package engine

import (
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/mention"
)

// Mentions lists the untagged mentions of documents in the comments and prose of the input's paths.
// Unless bindAll is set, it leaves out the code that a resolved one is attached to, which is half of the cost.
func (e *Engine) Mentions(bindAll bool) (*mention.Listing, error) {
	return e.finished(e.finder().List(e.Names, bindAll))
}

// MentionRepairs returns the confident repairs of the mentions that are not found. It writes nothing.
func (e *Engine) MentionRepairs() (*mention.Proposal, error) {
	return e.propose((*mention.Finder).Repairs)
}

// MentionTags returns the changes that add an annotation for each sound mention in a construct's leading comment. It writes nothing.
func (e *Engine) MentionTags() (*mention.Proposal, error) { return e.propose((*mention.Finder).Tags) }

func (e *Engine) finder() *mention.Finder { return mention.NewFinder(e.Workspace, e.input.Backends) }

func (e *Engine) propose(work func(*mention.Finder, *mention.Listing) *mention.Proposal) (*mention.Proposal, error) {
	finder := e.finder()
	listing, err := e.finished(finder.List(e.Names, true))
	if err != nil {
		return nil, err
	}
	return work(finder, listing), e.cancelled()
}

// AddMentions counts, apart from the references, the untagged mentions of an impact's documents anywhere in the repository.
func (e *Engine) AddMentions(impact *Impact) error {
	tally, err := e.finder().Tally(func(m *check.Reference) bool { return impact.Query == nil || impact.Query.Matches(m) })
	impact.Mentions = tally
	for _, document := range impact.Documents {
		document.Mentions = tally.ByDocument[document.Path]
	}
	return err
}
