/// Whether a list means all of its items, or any one of them.
package enum ListType: Sendable {
    case and
    case or
}

extension [String] {
    /// The items as `a, b and c` or `a, b or c`.
    package func formattedAsList(_ type: ListType) -> String {
        guard let last, count > 1 else { return joined() }
        let others = dropLast().joined(separator: ", ")
        return switch type {
        case .and: "\(others) and \(last)"
        case .or: "\(others) or \(last)"
        }
    }

    /// The first items and the number of the rest, as in `a, b and 5 more`.
    package func formattedAsList(atMost limit: Int) -> String {
        guard count > limit else { return formattedAsList(.and) }
        let shown = prefix(limit).joined(separator: ", ")
        return "\(shown) and \((count - limit).withThousandsSeparators) more"
    }
}
