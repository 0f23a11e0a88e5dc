// @ref LLP 1: want(constant before)
const before = 1
const stray = `
// A string that the parser is not sure of would lower this to a hint.
// @ref LLP 1: want(none)
const text = `closed`
