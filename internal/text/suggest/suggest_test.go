package suggest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refcheck/ref-check/internal/testkit"
	"github.com/refcheck/ref-check/internal/text/suggest"
)

func TestMain(m *testing.M) { testkit.Seeded(m, "500") }

// With room for every name, none is skipped.
func TestNearestSkipsOnlyWhatCannotBeNearer(t *testing.T) {
	word := rapid.StringOfN(rapid.SampledFrom([]rune("abcAB-1é")), 0, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		index := suggest.NewIndex(rapid.SliceOfN(word, 3, 20).Draw(t, "names"))
		written := word.Draw(t, "written")
		all, few := index.Nearest(written, index.Len()), index.Nearest(written, 2)
		if !slices.Equal(few, all[:min(2, len(all))]) {
			t.Fatalf("the nearest are %v, and all in order are %v", few, all)
		}
	})
}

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

func TestIsTypo(t *testing.T) {
	typos := `rotaton/rotation rotatoin/rotation rotatiom/rotation rottation/rotation rotatio/rotation expiri/expiry snapshut/snapshot
		Retry_Policy/retry-policy retrypolicy/retry-policy retyr-policy/retry-policy manaul.md/manual.md 3-limts/3-limits initialise/initialize
		sesdion/session proces/process flie/file`
	twins := `encryption/decryption v1/v2 read/load import/export sync/async symmetric/asymmetric locking/blocking reader/header leader/loader
		caller/callee route/router client/clients internal/interval option-a/option-b ipv4/ipv6 3-limits/4-limits phase-1-2/phase-12 exit/exist
		focus-trap/focus-trapping fibre_tls/fibre http/https using-c/using-c++ 加密方法/解密方法 enabled/disabled part-ii/part-iii insert/invert
		premium+/premium config~/config insert/indent cat/act parser/pattern packing/pecking`
	for pairs, want := range map[string]bool{typos: true, twins: false} {
		for pair := range strings.FieldsSeq(pairs) {
			a, b, _ := strings.Cut(pair, "/")
			if suggest.IsTypo(a, b) != want || suggest.IsTypo(b, a) != want {
				t.Errorf("%s and %s: want %v", a, b, want)
			}
		}
	}
}
