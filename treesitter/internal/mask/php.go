package mask

import (
	"bytes"

	"github.com/refcheck/ref-check/internal/attach"
	"github.com/refcheck/ref-check/internal/text/pattern"
)

var hookedProperty = pattern.Lazy(`(?m)^[ \t]*(?:public|protected|private|final|abstract|var)(?:\(set\)|[\w\\?|& ])* \$\w+(?: *=[^;{}()\n]*)?\s*\{`)

// PHPHooks returns a mask that hides a property's "{ get …; set …; }", all but the comments in it.
func PHPHooks(language *attach.Language) Mask {
	return func(text []byte) {
		for {
			match := hookedProperty().FindIndex(text)
			if match == nil {
				return
			}
			hooks := text[match[1]-1:]
			code, length := bracedCode(language, hooks)
			if length == 0 {
				return
			}
			blank(code...)
			hooks[length-1] = ';'
			text = hooks[length:]
		}
	}
}

// bracedCode returns what is no comment in the braces that text starts with, and their length, or 0 if they do not close.
func bracedCode(language *attach.Language, text []byte) (code [][]byte, length int) {
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0, bytes.HasPrefix(text[i:], []byte("#[")):
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth > 1:
			depth--
		case c == '}':
			return append(code, text[start:i]), i + 1
		case c == '\n':
			code = append(code, text[start:i])
			start = i + 1
		default:
			commentLength, certain := language.CommentLength(text[i:])
			if !certain {
				return nil, 0
			}
			if commentLength > 0 {
				code = append(code, text[start:i])
				start = i + commentLength
				i = start - 1
			}
		}
	}
	return nil, 0
}
