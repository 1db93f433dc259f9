internal import CFobAdwaita
import FobText

/// A type that can be the value of a GObject's property.
protocol ValueConvertible {
    /// The caller must free the result with `g_value_unset`.
    @MainActor var boxed: GValue { get }
}

/// A type that can be read from a property, or from a signal's arguments.
protocol Unboxable: ValueConvertible {
    static var placeholder: Self { get }

    init(unboxing value: UnsafePointer<GValue>)
}

extension GValue {
    fileprivate init(_ typeName: String, _ fill: (UnsafeMutablePointer<GValue>) -> Void) {
        self.init()
        g_value_init(&self, g_type_from_name(typeName))
        fill(&self)
    }
}

extension String: Unboxable {
    static let placeholder = ""

    var boxed: GValue { GValue("gchararray") { g_value_set_string($0, self) } }

    init(unboxing value: UnsafePointer<GValue>) {
        self = g_value_get_string(value).map(String.init(cString:)) ?? ""
    }

    /// The text with line breaks kept, and every other character that could reorder or hide text escaped.
    var escapedForDisplay: String {
        split(separator: "\n", omittingEmptySubsequences: false).map { String($0).escapingControlCharacters }
            .joined(
                separator: "\n")
    }

    /// The same, escaped again for the properties that libadwaita parses as markup.
    var escapedForMarkupDisplay: String { escapedForDisplay.escapedForMarkup }
}

extension Bool: Unboxable {
    static let placeholder = false

    var boxed: GValue { GValue("gboolean") { g_value_set_boolean($0, flag) } }

    var flag: gboolean { self ? 1 : 0 }

    init(unboxing value: UnsafePointer<GValue>) { self = g_value_get_boolean(value) != 0 }
}

/// GLib converts an `Int` to and from its other integer and enumeration types.
extension Int: Unboxable {
    static let placeholder = 0

    var boxed: GValue { GValue("gint") { g_value_set_int($0, Int32(clamping: self)) } }

    init(unboxing value: UnsafePointer<GValue>) { self = Int(g_value_get_int(value)) }
}

extension Double: Unboxable {
    static let placeholder = 0.0

    var boxed: GValue { GValue("gdouble") { g_value_set_double($0, self) } }

    init(unboxing value: UnsafePointer<GValue>) { self = g_value_get_double(value) }
}

extension Object: ValueConvertible {
    var boxed: GValue { GValue("GObject") { g_value_set_object($0, raw) } }
}

extension RawRepresentable<UInt32> {
    var number: Int { Int(rawValue) }
}
