package duplicate

// @ref LLP 0003 // want `^function F: LLP 0003 is claimed by 2 documents: .*0003-one.md, .*0003-other.md \(duplicate-number\)$`
func F() string { return "@ref LLP 0003" }

// @ref LLP 0003 [ponders]: an unknown relation makes it a hint
func G() {}
