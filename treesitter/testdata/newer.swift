actor Pool {
    // @ref LLP 1: want(property Pool.shared)
    nonisolated(unsafe) static var shared = 0
    // @ref LLP 1: want(method Pool.drain)
    nonisolated(nonsending) func drain() async {}
}
