package finding

import "slices"

// RuleID names a rule in reports and in the configuration.
type RuleID string

// Rule is one kind of finding.
type Rule struct {
	ID       RuleID   `json:"id"`
	Severity Severity `json:"severity"`
	Title    string   `json:"title"`
	// Help says what to do about it.
	Help string `json:"help"`
}

var table []Rule

func rule(id RuleID, severity Severity, title, help string) RuleID {
	table = append(table, Rule{id, severity, title, help})
	return id
}

// Rules returns every rule, the most severe first.
func Rules() []Rule {
	return slices.SortedStableFunc(slices.Values(table), func(a, b Rule) int { return int(b.Severity - a.Severity) })
}

// Lookup returns the rule with this id.
func (id RuleID) Lookup() (Rule, bool) {
	for _, rule := range table {
		if rule.ID == id {
			return rule, true
		}
	}
	return Rule{}, false
}

// The rules about references.
var (
	MissingDocument = rule("missing-document", Broken, "The cited document does not exist",
		"Cite the number that the document has now, or remove the annotation. A document that git ignores counts as missing.")
	MissingAnchor = rule("missing-anchor", Broken, "The cited document has no such section",
		"Cite one of its anchors, or restore the old one with <a id=\"name\"></a> so that it outlives the heading's wording.")
	MissingFile = rule("missing-file", Broken, "The cited file does not exist",
		"Correct the path. It is tried from the project root and then from the citing file's folder, and letter case counts. A file that git ignores counts as missing.")
	MissingCommit = rule("missing-commit", Broken, "The cited commit does not exist",
		"Cite a commit that a branch or tag reaches. A rebase or a squash gives a commit a new name.")
	MissingIssue = rule("missing-issue", Broken, "The cited issue does not exist",
		"Cite the issue's whole id, as the tracker shows it.")
	Orphaned = rule("orphaned", Warning, "The annotation is attached to no code",
		"Put it directly above the code that it explains, or remove it if that code is gone.")
	Tombstoned = rule("tombstoned", Warning, "The cited document is tombstoned",
		"Cite the document that governs this code now, or remove the annotation.")
	Superseded = rule("superseded", Warning, "The cited document is superseded",
		"Check that the code follows the successor, and cite that.")
	ClosedIssue = rule("closed-issue", Warning, "The cited issue is closed",
		"If the code was waiting on that issue, finish the work. Otherwise cite the decision that came of it.")
	GlossMismatch = rule("gloss-mismatch", Hint, "The gloss has little in common with the cited section",
		"Check that this is still the right section, and reword the gloss if the design has moved on.")
	UnknownRelation = rule("unknown-relation", Hint, "The relation is not one that the project defines",
		"Use implements, constrained-by, tests or explains, or list it under relations: in .ref-check.yml.")
	UnknownSyntax = rule("unknown-syntax", Hint, "This looks like a reference but is not checked as one",
		"Put a series and number, or a path, straight after the tag, and give each target its own tag.")
	Unchecked = rule("unchecked", Hint, "The target cannot be checked here",
		"Nothing may be wrong, but nothing will tell you when the target goes.")
	MissingGloss = rule("missing-gloss", Off, "The reference does not say why it is there",
		"Add a few words after the target on what the code takes from it.")
)

// The rules about suppression markers.
var (
	UnpairedSuppression = rule("unpaired-suppression", Broken, "A suppressed region is not opened and closed in turn",
		"Pair each start marker with one end marker. A region that is never closed suppresses nothing.")
	ForbiddenSuppression = rule("forbidden-suppression", Broken, "This file may not suppress references",
		"Remove the marker, or add the file to suppressions.allow in .ref-check.yml.")
)

// The rules about the documents themselves.
var (
	DuplicateNumber = rule("duplicate-number", Broken, "Several documents claim one number",
		"Renumber the later document, and update the references that meant it.")
	MissingSeriesFolder = rule("missing-series-folder", Warning, "A configured series folder does not exist",
		"Correct the path under series: in .ref-check.yml. It starts at that file's folder, and letter case counts.")
	DocumentHeader = rule("document-header", Off, "A document's header is incomplete",
		"Give it Type, Status, Systems, Author and Date lines, with the type that its file name has.")
	MissingParent = rule("missing-parent", Off, "A sub-document has no parent",
		"Add the parent document, or give this one a number of its own.")
	OverlayLink = rule("overlay-link", Off, "An entry of current/ or foundation/ is not a link to a live document",
		"Make it a relative symbolic link to a document that is not tombstoned. In foundation/ the document must be Active.")
	InferredClaim = rule("inferred-claim", Off, "An accepted document still holds an inferred claim",
		"Confirm the claim and drop its [inferred] tag, or remove the claim.")
)
