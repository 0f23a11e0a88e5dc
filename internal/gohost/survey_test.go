package gohost

import (
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
	"github.com/refcheck/ref-check/internal/testkit"
)

func TestSurveyHoldsItsMoment(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	take := func() *ModuleSurvey {
		survey, err := TakeSurvey(nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		return survey
	}
	const code = "package p\n\n// " + annotation.Tag + " guide.md\nfunc F() {}\n"
	testkit.Files{"go.mod": "module p\n", "p.go": "// Package p has a line above.\n" + code}.Write(t, ".")
	moved := take()
	testkit.Files{"p.go": code}.Write(t, ".")
	broken := take()
	if broken.Digest() != moved.Digest() {
		t.Error("the digest changed when a finding only moved")
	}

	testkit.Files{"guide.md": ""}.Write(t, ".")
	if repaired := take(); broken.Clean() || !repaired.Clean() || broken.Digest() == repaired.Digest() {
		t.Error("the survey did not follow the repair")
	}
	loaded, err := Load(Sources{Compiled: []string{"p.go"}})
	if err != nil {
		t.Fatal(err)
	}
	if faulty, err := broken.Check(loaded); err != nil || len(faulty) != 1 {
		t.Errorf("after the repair, the earlier survey gave %d faulty files and error %v; want its own verdict", len(faulty), err)
	}
	if faulty, err := moved.Check(loaded); err != nil || len(faulty) != 0 {
		t.Errorf("a survey of other source gave %d faulty files and error %v; want a new check", len(faulty), err)
	}
}
