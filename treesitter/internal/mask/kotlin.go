package mask

import (
	"github.com/refcheck/ref-check/internal/text/comment"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

const plainArgument = `[^()"'/]|"(?:[^"\\\n]|\\.)*"`

// annotationArguments finds the arguments of an annotation that starts a line, if they hold no comment or raw string.
var annotationArguments = pattern.Lazy(`(?m)^[ \t]*@[\w.:]+(\((?:` + plainArgument + `|\((?:` + plainArgument + `)*\))*\))`)

// KotlinAnnotations joins an annotation's arguments to its name. The grammar takes them
// for an expression in parentheses, and then the declaration below for part of that.
func KotlinAnnotations(text []byte) {
	for _, match := range annotationArguments().FindAllSubmatchIndex(text, -1) {
		arguments := text[match[2]:match[3]]
		if !comment.ContainsAny(arguments, `"""`, "*/", "/*") {
			fill(arguments, '_')
		}
	}
}
