package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refcheck/ref-check/internal/report"
)

// progressInterval is long enough that an ordinary run ends before anything is drawn.
const progressInterval = 250 * time.Millisecond

// progress keeps one line of a terminal up to date.
type progress struct {
	terminal    io.Writer
	done, total atomic.Int64
	stopping    chan struct{}
	drawing     sync.WaitGroup
}

func (p *progress) Start() {
	p.Update(0, 0)
	p.stopping = make(chan struct{})
	p.drawing.Go(func() { p.draw(p.terminal) })
}

func (p *progress) Update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) draw(terminal io.Writer) {
	const clearLine = "\r\x1b[K"
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for erase := ""; ; erase = clearLine {
		select {
		case <-p.stopping:
			_, _ = io.WriteString(terminal, erase)
			return
		case <-ticker.C:
			line := "Listing files…"
			if total := int(p.total.Load()); total > 0 {
				line = fmt.Sprintf("Checked %s of %s…", report.Number(int(p.done.Load())), report.Count(total, "file"))
			}
			_, _ = io.WriteString(terminal, clearLine+line)
		}
	}
}

// Stop erases the line.
func (p *progress) Stop() {
	close(p.stopping)
	p.drawing.Wait()
}
