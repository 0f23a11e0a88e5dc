package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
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

// choice is a flag that takes one of a few words, each of which is an option as it prints.
type choice[T any] struct {
	value   T
	words   []string
	options []T
}

func (c *choice[T]) String() string { return fmt.Sprint(c.value) }
func (c *choice[T]) Type() string   { return strings.Join(c.words, "|") }

func (c *choice[T]) Set(word string) error {
	index := slices.Index(c.words, word)
	if index < 0 {
		return errors.New("use one of " + strings.Join(c.words, ", "))
	}
	c.value = c.options[index]
	return nil
}

// choiceFlag adds a flag whose default is the first option, and returns where its value will be.
func choiceFlag[T any](command *cobra.Command, name, usage string, options ...T) *T {
	flag := &choice[T]{value: options[0], options: options}
	for _, option := range options {
		flag.words = append(flag.words, fmt.Sprint(option))
	}
	command.Flags().Var(flag, name, usage)
	// This fails only for a flag that is not defined.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.words, cobra.ShellCompDirectiveNoFileComp))
	return &flag.value
}

func formatFlag(command *cobra.Command, formats ...format) *format {
	return choiceFlag(command, "format", "how to write the output", formats...)
}

// writerFlag adds a --format of text and one other, and returns a function that writes in the one that is chosen.
func writerFlag[T any](command *cobra.Command, writeText func(T), other format, writeOther func(T)) func(T) {
	output := formatFlag(command, formatText, other)
	return func(answer T) {
		if *output == other {
			writeOther(answer)
		} else {
			writeText(answer)
		}
	}
}

// given returns a flag's value, or nil if it is not on the command line. An unset shell variable must not read as no flag.
func given(command *cobra.Command, name string) *string {
	if flag := command.Flags().Lookup(name); flag.Changed {
		return new(flag.Value.String())
	}
	return nil
}
