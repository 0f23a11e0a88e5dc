package source

// Excerpt is a few lines of a file.
type Excerpt struct {
	// Line is the number of the first.
	Line  int      `json:"line"`
	Lines []string `json:"lines"`
}

// Excerpt returns lines first to last, each cut to a width that a person can read.
func (f *File) Excerpt(first, last int) Excerpt {
	const width = 160
	first = max(first, 1)
	return Excerpt{first, f.Lines(first, last, width)}
}
