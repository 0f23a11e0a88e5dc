package mask

import "bytes"

// LuaDashes hides the dashes that follow a comment's opening two. The grammar reads "---" as typed
// documentation, which it often rejects, and "-- --[[" as the start of a long comment.
func LuaDashes(text []byte) {
	for {
		_, rest, found := bytes.Cut(text, []byte("--"))
		if !found {
			return
		}
		text = bytes.TrimLeft(rest, "- \t")
		fill(rest[:len(rest)-len(text)], '.')
	}
}
