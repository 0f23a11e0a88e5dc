// Package pattern compiles regular expressions when they are first used, since most runs use few and start-up counts.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that gives the compiled expression, which must be valid.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
