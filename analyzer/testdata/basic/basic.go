// @ref LLP 0404 // want `^LLP 0404 does not exist \(missing-document\)$`
package basic

// @ref LLP 0001#rotation: a token is replaced
type Store struct {
	// @ref LLP 0001#expiry // want `^field Store.expiry: LLP 0001 has no section "expiry"; its sections: .* \(missing-anchor\)$`
	expiry int
}

// @ref LLP 0002: a retired document fails nobody by default
func (s *Store) Rotate() string {
	// @ref docs/none.md // want `^method Store.Rotate: file docs/none.md does not exist \(missing-file\)$`
	s.expiry++
	return "@ref LLP 0404"
}

// @ref LLP 0001 // want `^attached to nothing: a blank line .*; the next construct is variable Far \(orphaned\)$`

var Far int

// @ref LLP 0404 ref-check:ignore
var Quiet int
