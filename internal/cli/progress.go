package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refcheck/ref-check/internal/engine"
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

func (p *progress) Start(step engine.Step) {
	p.Update(0, 0)
	p.stopping = make(chan struct{})
	p.drawing.Go(func() { p.draw(step) })
}

func (p *progress) Update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

func (p *progress) draw(step engine.Step) {
	verb := "Checked"
	if step == engine.Tracing {
		verb = "Read the history of"
	}
	const clearLine = "\r\x1b[K"
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for erase := ""; ; erase = clearLine {
		select {
		case <-p.stopping:
			_, _ = io.WriteString(p.terminal, erase)
			return
		case <-ticker.C:
			line := "Listing files…"
			if total := int(p.total.Load()); total > 0 {
				line = fmt.Sprintf("%s %s of %s…", verb, report.Number(int(p.done.Load())), report.Count(total, "file"))
			}
			_, _ = io.WriteString(p.terminal, clearLine+line)
		}
	}
}

// Stop erases the line.
func (p *progress) Stop() {
	close(p.stopping)
	p.drawing.Wait()
}
