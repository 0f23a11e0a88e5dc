class Pool {
    // @ref LLP 1: want(statement Pool)
    isolated deinit {}
    // @ref LLP 1: want(method Pool.drain)
    func drain() {}
}
