package refmap

import (
	"slices"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/corpus"
	"github.com/refcheck/ref-check/internal/markdown"
	"github.com/refcheck/ref-check/internal/project"
	"github.com/refcheck/ref-check/internal/resolve"
)

// Referent is something that can be cited, and the references to it.
type Referent struct {
	Target annotation.Target
	// Path is empty if the target is not a file that exists, and Page is nil unless that file is Markdown.
	Path string
	Page *corpus.Page
	// References are in the order of their places.
	References []*check.Reference
	// Sections are the whole document, its parts in order, and then the cited anchors that it lacks.
	Sections []*Section
	// Rivals are the paths of the other documents that claim its number. References then include all that may mean this one.
	Rivals []string
	// Mentions counts the untagged mentions, if they were asked for.
	Mentions int

	outline *markdown.Outline
}

// divide shares the document's references among its sections.
func (d *Referent) divide() {
	indexOf := func(anchor string) (int, bool) { return 0, anchor == "" }
	d.Sections = []*Section{{}}
	if d.Page != nil {
		d.outline = d.Page.Outline()
		indexOf, d.Sections = d.outline.IndexOf, nil
		for _, part := range d.outline.Parts {
			d.Sections = append(d.Sections, &Section{Part: part})
		}
	}
	unknown := map[string]int{}
	for _, reference := range d.References {
		index, known := indexOf(reference.Anchor)
		name := markdown.Fold(reference.Anchor)
		if reference.Symbol != nil {
			name = reference.Symbol.Name
		}
		if !known {
			if unknown[name] == 0 {
				unknown[name] = len(d.Sections)
				d.Sections = append(d.Sections, &Section{Anchor: name, Depth: 1, Unknown: reference.Status != resolve.Resolved})
			}
			index = unknown[name]
		}
		section, relation := d.Sections[index], RelationOf(reference)
		section.References = append(section.References, reference)
		section.implemented = section.implemented || relation == project.Implements && known && d.Path != ""
		section.tested = section.tested || relation == project.Tests && known
	}
	for _, section := range slices.Backward(d.Sections) {
		section.Total += len(section.References)
		if !section.IsWhole() {
			parent := d.Sections[section.Parent]
			parent.Total += section.Total
			parent.tested = parent.tested || section.tested
		}
	}
}

// Aliases returns, by the index of each section, the anchors that lead to it besides its own.
func (d *Referent) Aliases() map[int][]string {
	if d.Page == nil {
		return nil
	}
	aliases := map[int][]string{}
	for _, anchor := range d.Page.Anchors {
		if index, known := d.outline.IndexOf(anchor.Name); known && anchor.Name != d.Sections[index].Anchor {
			aliases[index] = append(aliases[index], anchor.Name)
		}
	}
	return aliases
}

// Title returns the first heading, less the document's number if it starts with that.
func (d *Referent) Title() string { return corpus.WithoutNumber(d.Sections[0].Title, d.Target) }

// Name returns the target as its repository writes it.
func (d *Referent) Name() string { return corpus.NameOf(d.Target, d.Path) }

// Uncited returns the sections that can be cited and are not.
func (d *Referent) Uncited() []*Section {
	return slices.DeleteFunc(slices.Clone(d.Sections), func(section *Section) bool {
		return section.Anchor == "" || len(section.References) > 0 || !annotation.IsCitable(section.Anchor)
	})
}

// Missing reports whether the target is known not to exist.
func (d *Referent) Missing() bool { return d.Path == "" && d.References[0].Status == resolve.NotFound }

// Status returns the first word of a numbered document's status, or "" if there is none.
func (d *Referent) Status() string {
	if d.Page == nil || d.Target.Kind != annotation.Numbered {
		return ""
	}
	return d.Page.Status().Word
}

// Retired reports whether the document is no longer in force.
func (d *Referent) Retired() bool { return corpus.Status{Word: d.Status()}.Retired() }

// Coverage is how much of a document is cited.
type Coverage struct {
	// Sections counts the parts that the document has, and Cited those that a reference names.
	Sections, Cited int
	// Untested may include the document as a whole.
	Untested []*Section
}

// Coverage counts the document's sections.
func (d *Referent) Coverage() (coverage Coverage) {
	for _, section := range d.Sections {
		if section.Untested() {
			coverage.Untested = append(coverage.Untested, section)
		}
		if !section.IsWhole() && !section.Unknown {
			coverage.Sections++
			coverage.Cited += min(len(section.References), 1)
		}
	}
	return coverage
}
