package engine_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/attach/goast"
	"github.com/refcheck/ref-check/internal/engine"
	"github.com/refcheck/ref-check/treesitter"
)

var repository = flag.String("repository", "../..", "the folder that BenchmarkCheck checks")

// BenchmarkCheck is for profiles. It leaves out the start of the process, which tools/bench includes.
func BenchmarkCheck(b *testing.B) {
	dir, err := filepath.Abs(*repository)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		eng, err := engine.Open(b.Context(), engine.Input{Dir: dir, Backends: []attach.Backend{goast.Backend, treesitter.Backend}})
		if err != nil {
			b.Fatal(err)
		}
		if _, err := eng.Check(engine.CheckRequest{}); err != nil {
			b.Fatal(err)
		}
		eng.Close()
	}
}
