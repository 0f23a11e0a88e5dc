// Package report writes results for people and for programs.
package report

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strconv"

	"github.com/refcheck/ref-check/internal/attach"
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

// Printer writes lines for a person. All text passes through it inert, so none can drive the terminal.
type Printer struct {
	out    *bufio.Writer
	colour bool
	// top and workDir are absolute; folders caches the way from workDir to each folder below top.
	top, workDir string
	folders      map[string]string
}

// NewPrinter returns a printer that shows the files below top relative to workDir. It must be flushed.
func NewPrinter(out io.Writer, colour bool, top, workDir string) *Printer {
	return &Printer{bufio.NewWriterSize(out, 64<<10), colour, top, workDir, map[string]string{}}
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

// Flush writes what is buffered, and returns the first failure to write.
func (p *Printer) Flush() error { return p.out.Flush() }

// Path returns a file's name relative to the working directory.
func (p *Printer) Path(name string) string {
	dir, base := path.Split(name)
	shown, known := p.folders[dir]
	if !known {
		shown = filepath.Join(p.top, filepath.FromSlash(dir))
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

// Where says what an annotation is attached to, in a few words. It is empty if there is nothing to say.
func Where(attachment attach.Attachment, construct *attach.Construct) string {
	switch {
	case attachment == attach.InString:
		return "in a string"
	case attachment == attach.ToFile:
		return "on the file"
	case construct == nil:
		return ""
	case attachment == attach.ToConstruct:
		return construct.String()
	}
	return "in " + construct.String()
}

// Count returns a number with thousands separated, and a noun whose plural adds an "s".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return Number(number) + " " + noun
}

// Number returns a count with its thousands separated.
func Number(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", Number(number/1000), number%1000)
}
