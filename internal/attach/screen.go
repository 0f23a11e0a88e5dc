package attach

import (
	"bytes"
	"slices"
	"sort"

	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/comment"
)

// Screen tells from the lines around an annotation that it cannot be an orphan, which saves
// parsing most files. It does not know what is a comment: it considers each way in which the
// annotation could be in one, and passes it only if code follows in every case.
//
// @ref LLP 0002#the-screen [implements]: it may only skip work; the parse stays the authority
type Screen struct {
	file     *source.File
	language *Language
	head     Head
	// prose holds that of the head's blocks, by their index.
	prose map[int]*prose
	// needsParse is set when the file may hold a comment whose end only the parser can find.
	needsParse bool
	// blocks holds, in order of start, every range that may be a block comment.
	blocks []source.Span
	// reach[i] is the furthest end among blocks[:i+1].
	reach []int
	// followed remembers codeFollows by the end of each comment, so that a long block is read once.
	followed map[int]bool
}

// NewScreen prepares to screen the annotations of one file.
func NewScreen(language *Language, file *source.File) *Screen {
	return &Screen{file: file, language: language, head: language.Head(file.Text), prose: map[int]*prose{}}
}

// readComments searches the whole file, which an annotation in its head does not need.
func (s *Screen) readComments() {
	s.followed = map[int]bool{}
	s.needsParse = comment.ContainsAny(s.file.Text, s.language.Unscreened...)
	for _, delimiters := range s.language.BlockComments {
		s.blocks = append(s.blocks, possibleBlocks(s.file.Text, delimiters)...)
	}
	slices.SortFunc(s.blocks, func(a, b source.Span) int { return a.Start - b.Start })
	furthest := 0
	for _, block := range s.blocks {
		furthest = max(furthest, block.End)
		s.reach = append(s.reach, furthest)
	}
}

// possibleBlocks pairs every opener, real or not, with the closer that would end it.
func possibleBlocks(text []byte, delimiters comment.Pair) []source.Span {
	opener, closer := []byte(delimiters.Open), []byte(delimiters.Close)
	var blocks []source.Span
	var open []int
	nextOpen, nextClose := indexFrom(text, opener, 0), -1
	for nextOpen < len(text) || len(open) > 0 {
		if len(open) == 0 {
			nextClose = indexFrom(text, closer, nextOpen+len(opener))
		}
		if nextClose == len(text) {
			// An opener that is never closed is not one, or is an error that yields no orphan.
			return blocks
		}
		if nextOpen < nextClose {
			open = append(open, nextOpen)
			if nextClose < nextOpen+len(opener) && delimiters.Nested { // "/*/"
				nextClose = indexFrom(text, closer, nextOpen+len(opener))
			}
			nextOpen = indexFrom(text, opener, nextOpen+1)
			continue
		}
		end := nextClose + len(closer)
		first, last := open[0], open[len(open)-1]
		switch {
		case delimiters.Nested:
			first, open = last, open[:len(open)-1]
		case nextClose < last+len(opener): // "/*/" closes what came before it, and may open too
			open = append(open[:0], last)
		default:
			open = open[:0]
		}
		blocks = append(blocks, source.Span{Start: first, End: end})
		if len(open) > 0 {
			nextClose = indexFrom(text, closer, end)
		}
	}
	return blocks
}

// indexFrom looks for a delimiter's last byte, which is the rarer: code has few stars, and a comment few slashes.
func indexFrom(text, sought []byte, from int) int {
	for end := from + len(sought) - 1; end < len(text); {
		i := bytes.IndexByte(text[end:], sought[len(sought)-1])
		if i < 0 {
			break
		}
		end += i + 1
		if text[end-len(sought)] == sought[0] && bytes.HasSuffix(text[:end], sought) {
			return end - len(sought)
		}
	}
	return len(text)
}

// maxScreenedBlocks bounds the work for one annotation; past it, the parser decides.
const maxScreenedBlocks = 64

// Passes reports whether the annotation at offset is certainly not an orphan.
func (s *Screen) Passes(offset int) bool {
	if offset < s.head.FirstImport {
		return true
	}
	if s.followed == nil {
		s.readComments()
	}
	return s.isAboveCode(offset) || s.isInOverview(offset)
}

// isInOverview reports whether an annotation in the head is in a banner, or below enough prose to describe the file.
func (s *Screen) isInOverview(offset int) bool {
	blocks := s.head.blocks
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > offset })
	if i == len(blocks) || offset < blocks[i].Start {
		return false
	}
	if s.prose[i] == nil {
		s.prose[i] = readProse(s.file, blocks[i])
	}
	return s.prose[i].banner || offset >= s.prose[i].overviewFrom
}

func (s *Screen) isAboveCode(offset int) bool {
	lineStart := s.file.LineStart(offset)
	if s.needsParse || s.language.Splices && (endsInBackslash(s.file.Text[:lineStart]) || endsInBackslash(s.file.LineAt(offset))) {
		return false
	}
	indent := comment.Indent(s.file.Text[lineStart:offset])
	last := sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].Start >= offset }) - 1
	commentAtLineStart := false
	for i := last; i >= 0 && s.reach[i] > lineStart; i-- {
		block := s.blocks[i]
		if last-i > maxScreenedBlocks || block.Contains(offset) && !s.codeFollows(block.End, indent) {
			return false
		}
		commentAtLineStart = commentAtLineStart || block.End > lineStart && block.End <= offset
	}
	// Unless a comment may open the line, a line comment on it trails code.
	first, _ := nextText(s.file.Text, lineStart)
	if !commentAtLineStart && !hasAnyPrefix(s.file.Text[first:], s.language.LineComments) {
		return true
	}
	return s.atTopAndClear(offset) || s.codeFollows(s.file.LineEnd(offset), indent)
}

func endsInBackslash(text []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(text, "\r\n"), []byte(`\`))
}

// atTopAndClear reports whether only blank lines and line comments come before offset, on its line too.
func (s *Screen) atTopAndClear(offset int) bool {
	if offset > source.SniffSize || len(s.blocks) > 0 && s.blocks[0].Start < offset && s.blocks[0].End <= offset {
		return false
	}
	for line := range bytes.Lines(s.file.Text[:offset]) {
		text := bytes.TrimLeft(line, comment.Blanks+"\n")
		shebang := bytes.HasPrefix(text, []byte("#!/"))
		if len(text) > 0 && !shebang && (!hasAnyPrefix(text, s.language.LineComments) || bytes.HasPrefix(text, []byte("#["))) {
			return false
		}
	}
	return true
}

// codeFollows reports whether the comments that continue at from end directly above code in their scope.
func (s *Screen) codeFollows(from, indent int) bool {
	var steps []int
	follows, known := s.followed[from]
	for !known {
		steps = append(steps, from)
		next, newlines := nextText(s.file.Text, from)
		rest := s.file.Text[next:]
		length, certain := s.language.CommentLength(rest)
		switch {
		case len(rest) == 0, newlines > 1, !certain, s.language.Indented && comment.Indent(s.file.LineAt(next)) != indent:
			known = true
		case length == 0:
			follows, known = !s.language.ClosesScope(rest), true
		default:
			from = next + length
			follows, known = s.followed[from]
		}
	}
	for _, step := range steps {
		s.followed[step] = follows
	}
	return follows
}
