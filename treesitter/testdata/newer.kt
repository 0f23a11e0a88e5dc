import a.b

// @ref LLP 1: want(type Task)
fun interface Task {
    // @ref LLP 1: want(method Task.run)
    context(log: Logger, clock: () -> Long)
    fun run()
}

// @ref LLP 1: want(property schema)
val schema = $$"ref"
