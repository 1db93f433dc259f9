/// Whole sentences for the user, with remedies that are put into words only where the message is shown.
///
/// A message or an error that is interpolated into another keeps its remedies: `"Not synced. \(error)"`.
package struct Message: Sendable {
    fileprivate enum Part: Sendable {
        case text(String)
        case remedy(any Remedy)
    }

    /// A lasting state that a program may show in a place of its own, instead of each warning about it.
    package enum Topic: Sendable {
        case syncState
    }

    private var parts: [Part]
    package private(set) var topic: Topic?

    package init(_ text: String) { parts = [.text(text)] }

    package func about(_ topic: Topic) -> Message {
        var message = self
        message.topic = topic
        return message
    }

    /// This message, followed by the advice for `remedy`.
    package func suggesting(_ remedy: (any Remedy)?) -> Message {
        guard let remedy else { return self }
        var message = self
        message.parts.append(.remedy(remedy))
        return message
    }

    package var remedies: [any Remedy] {
        parts.compactMap { if case .remedy(let remedy) = $0 { remedy } else { nil } }
    }

    /// The message as text, with each remedy in the words that `advice` gives for it.
    package func text(advice: (any Remedy) -> String) -> String {
        parts.map { part in
            switch part {
            case .text(let text): return text
            case .remedy(let remedy):
                let sentences = advice(remedy)
                return sentences.isEmpty ? "" : " " + sentences
            }
        }.joined()
    }

    package static func + (first: Message, second: Message) -> Message {
        var message = first
        message.parts += second.parts
        return message
    }
}

extension Message: CustomStringConvertible {
    /// The message in the words that fit any program.
    package var description: String { text(advice: \.advice) }
}

extension Message: Equatable {
    /// Equality is for leaving out repeats. To tell errors apart, use ``Failure/code``.
    package static func == (first: Message, second: Message) -> Bool {
        first.description == second.description
    }
}

extension Message: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var parts: [Part] = []

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ text: String) { parts.append(.text(text)) }

        package mutating func appendInterpolation(_ value: some Any) {
            if let text = value as? String {
                parts.append(.text(text))
            } else if let message = value as? Message {
                parts += message.parts
            } else if let error = value as? any Error {
                parts += Failure(error).message.parts
            } else {
                parts.append(.text(String(describing: value)))
            }
        }
    }

    package init(stringLiteral text: String) { self.init(text) }

    package init(stringInterpolation: StringInterpolation) { parts = stringInterpolation.parts }
}
