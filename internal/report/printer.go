// Package report writes results for people and for programs.
package report

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"golang.org/x/term"

	"github.com/refcheck/ref-check/internal/rule"
	"github.com/refcheck/ref-check/internal/source"
	"github.com/refcheck/ref-check/internal/text/inert"
)

// TextStyle is a terminal attribute.
type TextStyle string

// The styles.
const (
	Plain  TextStyle = ""
	Bold   TextStyle = "1"
	Dim    TextStyle = "2"
	Red    TextStyle = "1;31"
	Green  TextStyle = "32"
	Yellow TextStyle = "1;33"
	Cyan   TextStyle = "36"
)

// StyleOf returns the style of a severity.
func StyleOf(severity rule.Severity) TextStyle {
	return [...]TextStyle{rule.Off: Dim, rule.Hint: Cyan, rule.Warning: Yellow, rule.Broken: Red}[severity]
}

// Segment is a piece of a line.
type Segment struct {
	Style TextStyle
	Text  string
}

// Text returns an unstyled segment.
func Text(text string) Segment { return Segment{Plain, text} }

// In returns text in this style.
func (s TextStyle) In(text string) Segment { return Segment{s, text} }

// Printer writes a command's output. Text passes through it inert, so none can drive the terminal.
type Printer struct {
	// Top is the absolute folder that files are named from. It must not change once one has been shown.
	Top string

	out              *bufio.Writer
	terminal, colour bool
	// failure is the first value that could not be written as JSON.
	failure error
	// workDir is absolute; folders caches the way from it to each folder below Top.
	workDir string
	folders map[string]string
}

// NewPrinter returns a printer that shows the files below top relative to workDir. It must be flushed.
func NewPrinter(out io.Writer, top, workDir string) *Printer {
	p := &Printer{Top: top, out: bufio.NewWriterSize(out, 64<<10), terminal: IsTerminal(out), workDir: workDir, folders: map[string]string{}}
	p.colour = p.terminal && os.Getenv("NO_COLOR") == ""
	return p
}

// IsTerminal reports whether a stream is a terminal that takes escapes.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Line writes one line. A failure to write is kept for Flush to return.
func (p *Printer) Line(parts ...Segment) {
	for _, part := range parts {
		text := inert.Line(part.Text)
		if p.colour && part.Style != Plain && text != "" {
			text = "\x1b[" + string(part.Style) + "m" + text + "\x1b[0m"
		}
		_, _ = p.out.WriteString(text)
	}
	_ = p.out.WriteByte('\n')
}

// paragraph writes a line after a blank one.
func (p *Printer) paragraph(parts ...Segment) {
	p.Line()
	p.Line(parts...)
}

// block writes lines, if there are any, after a blank one.
func (p *Printer) block(lines ...string) {
	if len(lines) > 0 {
		p.Line()
	}
	for _, line := range lines {
		p.Line(Text(line))
	}
}

// Flush writes what is buffered, and returns the first failure to write.
func (p *Printer) Flush() error { return cmp.Or(p.out.Flush(), p.failure) }

// Path returns a file's name relative to the working directory.
func (p *Printer) Path(name string) string {
	dir, base := path.Split(name)
	shown, known := p.folders[dir]
	if !known {
		shown = filepath.Join(p.Top, filepath.FromSlash(dir))
		if relative, err := filepath.Rel(p.workDir, shown); err == nil {
			shown = relative
		}
		p.folders[dir] = shown
	}
	return filepath.Join(shown, base)
}

// Place returns "path:line:column", which terminals and editors make clickable.
func (p *Printer) Place(place source.Place) string {
	return p.Path(place.File) + ":" + strconv.Itoa(place.Line) + ":" + strconv.Itoa(place.Column)
}
