import FobText

/// A parsed command line.
package struct Invocation: Sendable {
    package let command: Command
    package internal(set) var operands: [String] = []
    /// The values of each option that was given, in order. A flag has an empty value.
    var optionValues: [Option: [String]] = [:]

    package func has(_ option: Option) -> Bool { optionValues[option] != nil }

    package subscript(option: Option) -> String? { optionValues[option]?.first }

    package func values(of option: Option) -> [String] { optionValues[option] ?? [] }

    /// Throws if more than one of `options` was given.
    package func requireAtMostOne(of options: Option...) throws {
        let given = options.filter(has).map(\.flag)
        guard given.count <= 1 else {
            throw Failure.usage(
                "\(given.formattedAsList(.and)) cannot be used together.", advice: "Choose one.")
        }
    }
}
