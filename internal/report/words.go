package report

import (
	"fmt"
	"strconv"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/check"
	"github.com/refcheck/ref-check/internal/engine"
)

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

// Citer says what code a bound reference speaks for. It is empty if there is nothing to say.
func Citer(reference *check.Reference) string {
	where := Where(reference.Binding.Attachment, reference.Binding.Construct)
	if reference.Binding.Attachment == attach.Orphan {
		return "orphan" + prefixed(" ", where)
	}
	return where
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Scope returns a sentence that says what a comparison with a base left out, or "" if there was none.
func Scope(base *engine.Base) string {
	switch {
	case base == nil:
		return ""
	case base.Commit == "":
		return "There is no commit yet, so everything is new."
	}
	return fmt.Sprintf("Only what is new against %s (merge base %s); %s left out.", base.Revision, base.Commit.Short(), Count(base.Old, "older finding"))
}
