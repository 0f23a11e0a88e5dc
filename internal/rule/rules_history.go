package rule

// The rules that compare the working tree with a base revision.
var (
	Displaced = define("displaced", Warning, "New code now stands between the annotation and its construct",
		"Move the comment back, as --fix proposes, or reword the annotation if it is true of the new code. Only --base and orphans --history report this.")
	Rebound = define("rebound", Warning, "The annotated construct was deleted, and the annotation slid onto its neighbour",
		"Remove the annotation, or reword it if it is true of this code too. Only --base and orphans --history report this.")
	Repointed = define("repointed", Warning, "The cited number now leads to another document than the one that was meant",
		"Cite the number that the document has now, as --fix proposes, or reword the annotation if it is true of this one. Only --base reports this.")
	SectionChanged = define("section-changed", Hint, "The cited section changed, and the code that cites it did not",
		"Check that the code still does what the section says. Only --base reports this.")
)
