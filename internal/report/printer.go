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

// Style is a terminal attribute.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// StyleOf returns the style of a severity.
func StyleOf(severity rule.Severity) Style {
	return [...]Style{rule.Off: Dim, rule.Hint: Cyan, rule.Warning: Yellow, rule.Broken: Red}[severity]
}

// Part is a piece of a line.
type Part struct {
	Style Style
	Text  string
}

// Text returns an unstyled part.
func Text(text string) Part { return Part{Plain, text} }

// In returns text in this style.
func (s Style) In(text string) Part { return Part{s, text} }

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
func (p *Printer) Line(parts ...Part) {
	for _, part := range parts {
		text := inert.Line(part.Text)
		if p.colour && part.Style != Plain && text != "" {
			text = "\x1b[" + string(part.Style) + "m" + text + "\x1b[0m"
		}
		_, _ = p.out.WriteString(text)
	}
	_ = p.out.WriteByte('\n')
}

// heading writes a line after a blank one.
func (p *Printer) heading(parts ...Part) {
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
