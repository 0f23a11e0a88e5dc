// Package rule is the table of rules, and their severities.
package rule

import "slices"

// ID names a rule in reports and in the configuration.
type ID string

// Rule is one kind of finding.
type Rule struct {
	ID       ID       `json:"id"`
	Severity Severity `json:"severity"`
	Title    string   `json:"title"`
	// Help says what to do about it.
	Help string `json:"help"`
}

var table []Rule

func define(id ID, severity Severity, title, help string) ID {
	table = append(table, Rule{id, severity, title, help})
	return id
}

// All returns every rule, the most severe first.
func All() []Rule {
	return slices.SortedStableFunc(slices.Values(table), func(a, b Rule) int { return int(b.Severity - a.Severity) })
}

// Lookup returns the rule with this id.
func (id ID) Lookup() (Rule, bool) {
	for _, rule := range table {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}

// The rules about references.
var (
	MissingDocument = define("missing-document", Broken, "The cited document does not exist",
		"Cite the number that the document has now, or remove the annotation. A document that git ignores counts as missing.")
	MissingAnchor = define("missing-anchor", Broken, "The cited document has no such section",
		"Cite one of its anchors, or restore the old one with <a id=\"name\"></a> so that it outlives the heading's wording.")
	MissingFile = define("missing-file", Broken, "The cited file does not exist",
		"Correct the path. It is tried from the project root and then from the citing file's folder, and letter case counts. A file that git ignores counts as missing.")
	MissingCommit = define("missing-commit", Broken, "The cited commit does not exist",
		"Cite a commit that a branch or tag reaches. A rebase or a squash gives a commit a new name.")
	MissingIssue = define("missing-issue", Broken, "The cited issue does not exist",
		"Cite the issue's whole id, as the tracker shows it.")
	Orphaned = define("orphaned", Warning, "The annotation is attached to no code",
		"Put it directly above the code that it explains, or remove it if that code is gone.")
	Tombstoned = define("tombstoned", Warning, "The cited document is tombstoned",
		"Cite the document that governs this code now, or remove the annotation.")
	Superseded = define("superseded", Warning, "The cited document is superseded",
		"Check that the code follows the successor, and cite that.")
	Retired = define("retired", Warning, "The cited document is rejected, deprecated or withdrawn",
		"Cite the document that governs this code now. If the code exists because of that decision, say so without a reference.")
	ClosedIssue = define("closed-issue", Warning, "The cited issue is closed",
		"If the code was waiting on that issue, finish the work. Otherwise cite the decision that came of it.")
	GlossMismatch = define("gloss-mismatch", Hint, "The gloss has little in common with the cited section",
		"Check that this is still the right section, and reword the gloss if the design has moved on.")
	UnknownRelation = define("unknown-relation", Hint, "The relation is not one that the project defines",
		"Use implements, constrained-by, tests or explains, or list it under relations: in .ref-check.yml.")
	UnknownSyntax = define("unknown-syntax", Hint, "This looks like a reference but is not checked as one",
		"Put a series and number, or a path, straight after the tag, and give each target its own tag.")
	Unchecked = define("unchecked", Hint, "The target cannot be checked here",
		"Nothing may be wrong, but nothing will tell you when the target goes.")
	MissingGloss = define("missing-gloss", Off, "The reference does not say why it is there",
		"Add a few words after the target on what the code takes from it.")
)

// The rules about suppression markers.
var (
	UnpairedSuppression = define("unpaired-suppression", Broken, "A suppressed region is not opened and closed in turn",
		"Pair each start marker with one end marker. A region that is never closed suppresses nothing.")
	ForbiddenSuppression = define("forbidden-suppression", Broken, "This file may not suppress references",
		"Remove the marker, or add the file to suppressions.allow in .ref-check.yml.")
)

// The rules about the documents themselves.
var (
	DuplicateNumber = define("duplicate-number", Broken, "Several documents claim one number",
		"Renumber the later document, and update the references that meant it. Where folders reuse numbers, cite the document by its path.")
	MissingSeriesFolder = define("missing-series-folder", Warning, "A configured series folder does not exist",
		"Correct the path under series: in .ref-check.yml. It starts at that file's folder, and letter case counts.")
	DocumentHeader = define("document-header", Off, "A document's header is incomplete",
		"Give it Type, Status, Systems, Author and Date lines, with the type that its file name has.")
	MissingParent = define("missing-parent", Off, "A sub-document has no parent",
		"Add the parent document, or give this one a number of its own.")
	OverlayLink = define("overlay-link", Off, "An entry of current/ or foundation/ is not a link to a live document",
		"Make it a relative symbolic link to a document that is not tombstoned. In foundation/ the document must be Active.")
	InferredClaim = define("inferred-claim", Off, "An accepted document still holds an inferred claim",
		"Confirm the claim and drop its [inferred] tag, or remove the claim.")
)
