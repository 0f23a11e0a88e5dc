package htmlreport

import (
	"bytes"
	"strings"
)

// linkLabels holds the labels that a document defines for reference links, folded.
type linkLabels map[string]bool

func foldLabel(label string) string { return strings.ToLower(strings.Join(strings.Fields(label), " ")) }

func linkLabelsIn(text []byte) linkLabels {
	labels := linkLabels{}
	for line := range bytes.Lines(text) {
		rest, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte("["))
		if !opens {
			continue
		}
		// A caret starts a footnote.
		if label, _, closes := bytes.Cut(rest, []byte("]:")); closes && !bytes.ContainsAny(label, `[]^\`) {
			labels[foldLabel(string(label))] = true
		}
	}
	delete(labels, "")
	return labels
}

// definitionsFor returns Markdown that defines the labels that a quotation uses. Where they lead does not matter, since a link is shown as its words.
func (l linkLabels) definitionsFor(quotation string) string {
	if len(l) == 0 {
		return ""
	}
	var definitions strings.Builder
	for piece := range strings.SplitSeq(quotation, "[") {
		if label, _, closes := strings.Cut(piece, "]"); closes && l[foldLabel(label)] {
			definitions.WriteString("[" + foldLabel(label) + "]: x\n\n")
		}
	}
	return definitions.String()
}
