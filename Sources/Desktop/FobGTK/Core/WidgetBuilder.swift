/// Builds a list of widgets, with support for `if` and `for`.
@MainActor @resultBuilder package enum WidgetBuilder {
    package static func buildExpression(_ widget: Widget) -> [Widget] { [widget] }

    package static func buildBlock(_ parts: [Widget]...) -> [Widget] { parts.flatMap(\.self) }

    package static func buildOptional(_ part: [Widget]?) -> [Widget] { part ?? [] }

    package static func buildEither(first part: [Widget]) -> [Widget] { part }

    package static func buildEither(second part: [Widget]) -> [Widget] { part }

    package static func buildArray(_ parts: [[Widget]]) -> [Widget] { parts.flatMap(\.self) }
}
