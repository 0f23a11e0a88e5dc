package narrow

// @ref LLP 0001: an orphan is only a warning

// @ref LLP 0404 // want `missing-document`
func F() {}
