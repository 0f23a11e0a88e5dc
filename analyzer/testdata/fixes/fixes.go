package fixes

// @ref LLP 0001#rotaton [implements] // want `did you mean "rotation"`
func Anchor() {}

// @ref llp/0001-tokns.md#rotation // want `did you mean llp/0001-tokens.md`
func Path() {}

// @ref LLP 0001#limitz // want `did you mean "limit"`
func TwoNearMisses() {}
