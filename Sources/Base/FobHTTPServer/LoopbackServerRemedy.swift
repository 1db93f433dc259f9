import FobText

/// What the user can do when a ``LoopbackServer`` does not start.
package enum LoopbackServerRemedy: Remedy {
    case freeThePort

    package var advice: String { "Close the program that is using it, and try again." }
}
