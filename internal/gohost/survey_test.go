package gohost

import (
	"os"
	"testing"

	"github.com/refcheck/ref-check/internal/annotation"
)

func TestSurveyHoldsItsMoment(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	take := func() *Survey {
		survey, err := TakeSurvey(nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		return survey
	}
	const code = "package p\n\n// " + annotation.Tag + " guide.md\nfunc F() {}\n"
	write("go.mod", "module p\n")
	write("p.go", "// Package p has a line above.\n"+code)
	moved := take()
	write("p.go", code)
	broken := take()
	if broken.Digest() != moved.Digest() {
		t.Error("the digest changed when a finding only moved")
	}

	write("guide.md", "")
	if repaired := take(); broken.Clean() || !repaired.Clean() || broken.Digest() == repaired.Digest() {
		t.Error("the survey did not follow the repair")
	}
	loaded, err := Load([]string{"p.go"}, os.ReadFile)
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
