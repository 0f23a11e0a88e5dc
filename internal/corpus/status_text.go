package corpus

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// maxStatusLength bounds how much of a status is read.
const maxStatusLength = 4000

type statusPatterns struct {
	// unsaid is text that is struck out, commented out or not ticked. Choices is a template's list that nobody filled in.
	unsaid, choices *regexp.Regexp
	// link captures an address. Lead is what may come before a status word, and replacement what comes before a successor.
	link, lead, replacement *regexp.Regexp
	// whole is what may follow a word that is said of the whole document, and partial and narrowed are what may not.
	whole, partial, narrowed *regexp.Regexp
	bareNumber, supersedes   *regexp.Regexp
}

var statusSyntax = sync.OnceValue(func() *statusPatterns {
	const (
		state   = `\b(?:draft|proposed|accepted|approved|rejected|declined|deprecated|super[sc]eded)\b[*_"]*`
		subject = `(?:this|it)(?: (?:adr|rfc|llp|decision|document|proposal|record))*(?: is| was| has| been| now| since| later)+`
	)
	return &statusPatterns{
		unsaid:      regexp.MustCompile(`(?s:~~.*?~~|<!--.*?-->|<(?:s|del|strike)>.*?</\w+>)|\[ \].*|</?(?:b|i|em|strong|span|mark|font)\b[^<>]*>|:[a-z_]+: `),
		choices:     regexp.MustCompile(`(?i)` + state + `(?:\s*[|/]\s*[*_"]*` + state + `){2}|[{\[<]\s*` + state + `\s*[|/,]`),
		link:        regexp.MustCompile(`\[[^\[\]]*\]\(<?([^)>\s]+)[^)]*\)`),
		lead:        regexp.MustCompile(`(?i)^(?:\[x\]|[^\pL#§]|(?:status|update|note|warning)[*_]*:|(?:now|later|then|and|but)\b|` + subject + `\b)*`),
		replacement: regexp.MustCompile(`(?i)\b(?:(?:super[sc]eded|replaced|obsoleted|deprecated)[*_]*[ -](?:by|with)|in favou?r of)\b[\s:*_]*`),
		whole:       regexp.MustCompile(`(?i)^(?:[\s*_\x60]*(?:$|[^\pL\s*_\x60:-])|[\s*_\x60:-]*(?:\d|(?:by|in|on|as|since|because|due|after|at)\b))`),
		partial:     regexp.MustCompile(`(?i)^\PL*(?:in part|part(?:ly|ial))|\((?:in part|partly|partial(?:ly)?)\)|\b(?:in part|partly|partially)\W*$`),
		narrowed:    regexp.MustCompile(`(?i)\b(?:parts?|partly|partial(?:ly)?|sections?|only|for|regarding|except|respect|by this)\b|§|^\PL*by[\s:*_]*(?:$|(?:n/?a|none|nothing|null|tbd)\b|[-–—~.…"'\[\]()]+\s*$|[{<])`),
		bareNumber:  regexp.MustCompile(`^\d+\b`),
		supersedes:  regexp.MustCompile(`(?i)\b(?:super[sc]edes|replaces)\b[\s:*_]*(.*)`),
	}
})

// parseStatus reads a status as people write it: one word, a sentence, or a line for each thing that happened.
func parseStatus(text string) Status {
	word, rest := cutWord(text)
	if rest == "" && word != "" && len(word) == len(text) { // most are one word, which needs no pattern
		return Status{Word: word}
	}
	var status Status
	for _, sentence := range sentencesOf(text) {
		if later, retired := retirementIn(sentence, status.Word == ""); retired {
			if !status.Retired() || later.Word == Superseded && status.Word != Tombstoned {
				status.Word = later.Word
			}
			status.successorLines = append(status.successorLines, later.successorLines...)
		} else if status.Word == "" {
			status.Word = firstWord(sentence)
		} else if status.Word == Superseded || status.Word == Tombstoned {
			status.successorLines = append(status.successorLines, pointerIn(sentence)...)
		}
	}
	return status
}

// firstWord is that of a sentence which retires nothing.
func firstWord(sentence string) string {
	word, _ := cutWord(withoutLead(sentence))
	if (Status{Word: word}).Retired() {
		return "amended"
	}
	return word
}

// pointerIn returns a sentence such as "See LLP 7", which after "Superseded" names the successor.
func pointerIn(sentence string) []string {
	if word, _ := cutWord(withoutLead(sentence)); word == "see" || word == "by" {
		return []string{sentence}
	}
	return nil
}

func withoutLead(text string) string { return text[len(statusSyntax().lead.FindString(text)):] }

// cutWord returns the letters that start text, in lower case and in their usual spelling.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	word = strings.ToLower(text[:len(text)-len(rest)])
	switch word {
	case "superceded", "superseeded", "obsoleted": // adr-tools 3.0 writes the first
		word = Superseded
	}
	return word, rest
}

// sentencesOf splits a status at full stops, and at line ends other than those of wrapped prose. Links stay whole.
func sentencesOf(text string) (sentences []string) {
	syntax := statusSyntax()
	text = syntax.unsaid.ReplaceAllString(text[:min(len(text), maxStatusLength)], "")
	masked, start := maskLinks(text), 0
	for i := range len(text) + 1 {
		if i == len(text) || endsSentence(masked, i) {
			if sentence := strings.TrimSpace(text[start:i]); sentence != "" && !syntax.choices.MatchString(sentence) {
				sentences = append(sentences, sentence)
			}
			start = i + 1
		}
	}
	return sentences
}

func endsSentence(text string, at int) bool {
	after := strings.TrimLeft(text[at+1:], " \t>")
	switch text[at] {
	case '.', ';':
		return after == "" || strings.IndexByte(" \r\n*_", text[at+1]) >= 0
	case '\n':
		wraps := after != "" && ('a' <= after[0] && after[0] <= 'z' || after[0] == '#') || strings.HasSuffix(strings.TrimSpace(text[:at]), " by")
		return !wraps
	}
	return false
}

// maskLinks hides links, whose titles may hold any word, and keeps offsets.
func maskLinks(text string) string {
	return statusSyntax().link.ReplaceAllStringFunc(text, func(link string) string {
		if word, _ := cutWord(link[1:]); word == Superseded { // the status itself is the link
			return link
		}
		return strings.Repeat("#", len(link))
	})
}

// retirementIn finds a word that retires the document at the start of a sentence, or after a short status such as "Accepted, ".
// Opens is set for the status's first sentence, where the word counts whatever follows it.
func retirementIn(sentence string, opens bool) (Status, bool) {
	const longestStatus = 3 // words
	syntax, masked := statusSyntax(), maskLinks(sentence)
	clauses := []string{masked}
	if at := strings.IndexAny(masked, ",(→—–>"); at > 0 && len(strings.Fields(masked[:at])) <= longestStatus && !syntax.narrowed.MatchString(masked[:at]) {
		clauses = append(clauses, masked[at:])
	} else if status, rest, ok := strings.Cut(masked, " - "); ok && len(strings.Fields(status)) == 1 {
		clauses = append(clauses, rest)
	}
	for i, clause := range clauses {
		word, rest := cutWord(withoutLead(clause))
		said := sentence[len(sentence)-len(withoutLead(clause)):]
		replacement := syntax.replacement.FindStringIndex(said)
		if word == "replaced" && replacement != nil && replacement[0] == 0 {
			word, rest = Superseded, " by "+masked[len(masked)-len(said)+replacement[1]:]
		}
		isFirst := opens && i == 0
		switch {
		case !(Status{Word: word}).Retired(), syntax.partial.MatchString(rest):
		case isFirst && isRetiring(word), syntax.whole.MatchString(rest) && (isFirst || !syntax.narrowed.MatchString(rest)):
			status := Status{Word: word}
			if replacement != nil {
				status.successorLines = []string{said[replacement[1]:]}
			}
			if word == Superseded || word == Tombstoned {
				status.successorLines = append(status.successorLines, sentence[len(sentence)-len(clause):])
			}
			return status, true
		}
	}
	return Status{}, false
}
