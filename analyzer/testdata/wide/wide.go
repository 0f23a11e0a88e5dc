package wide

// @ref LLP 0002 // want `^function F: LLP 0002 is superseded by LLP 0001 \(superseded\)$`
func F() string {
	return "@ref LLP 0404" // want `missing-document`
}
