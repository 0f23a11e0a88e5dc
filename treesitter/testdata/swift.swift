// @ref LLP 1: want(file)
import Foundation

// @ref LLP 1: want(type Player)
@MainActor
// @ref LLP 1: want(type Player)
public final class Player<Item>: Base {
    // @ref LLP 1: want(property Player.volume)
    @Published var volume = 1.0
    // @ref LLP 1: want(method Player.init)
    init() {
        // @ref LLP 1: want(statement Player.init)
    }

    // MARK: - Playback
    // @ref LLP 1: want(section Player)

    /// @ref LLP 1: want(method Player.play)
    func play(_ item: Item) {
        // @ref LLP 1: want(constant Player.play.title)
        let title = """
        // @ref LLP 1: want(string)
        """
        // @ref LLP 1: want(statement Player.play)
        show(title)
        // @ref LLP 1: want(orphan Player.play)
    }
}

// @ref LLP 1: want(type Player.State)
extension Player.State {
    /* /* nested */ @ref LLP 1: want(type Player.State.Kind) */
    enum Kind {
        // @ref LLP 1: want(variant Player.State.Kind.idle)
        case idle, busy(Int)
    }
}

protocol Source {
    // @ref LLP 1: want(property Source.size)
    var size: Int { get }
    func open() // @ref LLP 1: want(method Source.open)
}
