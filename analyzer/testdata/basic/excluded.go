//go:build never

package basic

// @ref LLP 0404 // want `^function Excluded: LLP 0404 does not exist`
func Excluded() {}
