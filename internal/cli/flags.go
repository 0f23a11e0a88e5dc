package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refcheck/ref-check/internal/rule"
)

// format is a way of writing a command's output.
type format string

const (
	formatText     format = "text"
	formatLine     format = "line"
	formatJSON     format = "json"
	formatSARIF    format = "sarif"
	formatGitHub   format = "github"
	formatGitLab   format = "gitlab"
	formatHTML     format = "html"
	formatMarkdown format = "markdown"
)

// choice is a flag that takes one of a few words.
type choice[T any] struct {
	value   T
	word    string
	words   []string
	options []T
}

func (c *choice[T]) String() string { return c.word }
func (c *choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c *choice[T]) Set(word string) error {
	index := slices.Index(c.words, word)
	if index < 0 {
		return errors.New("use one of " + strings.Join(c.words, ", "))
	}
	c.value, c.word = c.options[index], word
	return nil
}

// choiceFlag adds a flag whose default is the first option, and returns where its value will be.
func choiceFlag[T any](command *cobra.Command, name, usage string, spell func(T) string, options ...T) *T {
	flag := &choice[T]{value: options[0], word: spell(options[0]), options: options}
	for _, option := range options {
		flag.words = append(flag.words, spell(option))
	}
	command.Flags().Var(flag, name, usage)
	// This fails only for a flag that is not defined.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.words, cobra.ShellCompDirectiveNoFileComp))
	return &flag.value
}

func formatFlag(command *cobra.Command, formats ...format) *format {
	return choiceFlag(command, "format", "how to write the output", func(f format) string { return string(f) }, formats...)
}

func failOnFlag(command *cobra.Command) *rule.Severity {
	return choiceFlag(command, "fail-on", "the lowest severity that gives exit status 1",
		rule.Severity.String, rule.Broken, rule.Warning, rule.Hint)
}

var errDiffAlone = errors.New("--diff goes with --fix")

// fixFlags adds --fix and --diff to a command that has --format.
func fixFlags(command *cobra.Command) (repair, asPatch *bool) {
	repair = command.Flags().Bool("fix", false, "propose repairs, and ask before making each")
	asPatch = command.Flags().Bool("diff", false, "with --fix: write nothing, and print the confident repairs as a patch for git apply")
	command.MarkFlagsMutuallyExclusive("diff", "format")
	return repair, asPatch
}

// given returns a flag's value, or nil if it is not on the command line. An unset shell variable must not read as no flag.
func given(command *cobra.Command, name string) *string {
	if flag := command.Flags().Lookup(name); flag.Changed {
		return new(flag.Value.String())
	}
	return nil
}
