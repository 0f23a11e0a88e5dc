package finding

// The rules that compare the working tree with a base revision.
var (
	Rebound = rule("rebound", Warning, "The annotated construct was deleted, and the annotation slid onto its neighbour",
		"Remove the annotation, or reword it if it is true of this code too. Only --base reports this.")
	SectionChanged = rule("section-changed", Hint, "The cited section changed, and the code that cites it did not",
		"Check that the code still does what the section says. Only --base reports this.")
)
