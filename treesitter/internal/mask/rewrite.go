package mask

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/text/pattern"
)

// maxRewrite bounds the text that one rewrite looks at.
const maxRewrite = 1000

// Rewrite returns a mask that puts syntax which a grammar knows in place of syntax which is newer.
// The expression is tried from the first word of each line that holds the keyword. Its one group is overwritten
// with the replacement and then blanks, so it must be no shorter, and hold no part of a comment or string.
func Rewrite(keyword, expression, replacement string) Mask {
	compiled := pattern.Lazy(`^[ \t]*(?:` + expression + `)`)
	return func(text []byte) {
		for {
			i := bytes.Index(text, []byte(keyword))
			if i < 0 {
				return
			}
			start := bytes.LastIndexByte(text[:i], '\n') + 1
			end := i + bytes.IndexByte(text[i:], '\n') + 1
			if match := compiled().FindSubmatch(text[start:min(len(text), start+maxRewrite)]); match != nil {
				blank(match[1])
				copy(match[1], replacement)
			}
			text = text[end:]
		}
	}
}
