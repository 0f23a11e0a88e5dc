import Foundation

// @ref LLP 1: want(function load)
func load() throws(LoadError) -> sending [3 of Int] {
    // @ref LLP 1: want(statement load)
    return read()
}

// @ref LLP 1: want(type After)
struct After {}
