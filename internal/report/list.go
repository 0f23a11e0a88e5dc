package report

import (
	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/resolve"
	"github.com/refcheck/ref-check/internal/source"
)

// listEntry is a reference as JSON shows it.
type listEntry struct {
	source.Place
	Raw        string            `json:"raw"`
	Target     string            `json:"target"`
	Anchor     string            `json:"anchor"`
	Relation   string            `json:"relation"`
	Gloss      string            `json:"gloss"`
	Attachment attach.Attachment `json:"attachment"`
	Construct  *attach.Construct `json:"construct"`
	Status     resolve.Reach     `json:"status"`
	// TargetFile is the file that the target leads to, if there is one.
	TargetFile string `json:"targetFile,omitempty"`
}

// newListEntry describes a bound reference.
func newListEntry(r *check.Reference) listEntry {
	return listEntry{r.Place, r.Raw, r.Target.String(), r.Anchor, r.Relation, r.Gloss, r.Binding.Attachment, r.Binding.Construct, r.Status, r.Path}
}

// ListJSON writes every reference as JSON.
func (p *Printer) ListJSON(references []*check.Reference) { p.jsonArrayOf(references, newListEntry) }

var statusStyles = map[resolve.Reach]TextStyle{resolve.Resolved: Green, resolve.Stale: Yellow, resolve.NotFound: Red, resolve.Unchecked: Dim}

// List writes one line for each reference.
func (p *Printer) List(references []*check.Reference) {
	for _, reference := range references {
		cited := reference.Name()
		if reference.Relation != "" {
			cited += " [" + reference.Relation + "]"
		}
		p.Line(Cyan.In(p.Place(reference.Place)), Text("  "), statusStyles[reference.Status].In(string(reference.Status)),
			Text("  "+cited), Bold.In(prefixed("  ", Citer(reference))))
	}
}
