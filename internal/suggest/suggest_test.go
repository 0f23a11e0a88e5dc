package suggest_test

import (
	"fmt"
	"testing"

	"github.com/refcheck/ref-check/internal/suggest"
)

func TestOnlyNear(t *testing.T) {
	names := []string{"focus-trapping", "expiry", "phase-2", "4-limits", "retry-policy", "retry-budget", "non-interactive-entry", "interactive-walkthrough"}
	large := append([]string{}, names...)
	for i := range 5000 {
		large = append(large, fmt.Sprintf("%x-filler", i*7919))
	}
	for _, index := range []*suggest.Index{suggest.NewIndex(names), suggest.NewIndex(large)} {
		for word, want := range map[string]string{
			"focus-trap": "focus-trapping", "expriy": "expiry", "xpiry": "expiry", "3-limits": "4-limits",
			"phase-3": "", "retry": "", "layout": "",
		} {
			if got, _ := suggest.OnlyNear(index.Nearest(word, 5)); got != want {
				t.Errorf("among %d names, %q suggests %q, want %q", index.Len(), word, got, want)
			}
		}
		if got := index.Nearest("interactive-", 1)[0].Name; got != "interactive-walkthrough" {
			t.Errorf("a cut-off name is nearest to %q", got)
		}
	}
}
