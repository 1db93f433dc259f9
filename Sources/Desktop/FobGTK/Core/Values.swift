internal import CFobAdwaita
import FobText

/// What can be the value of a property.
protocol ValueConvertible {
    /// The caller must unset it.
    @MainActor var boxed: GValue { get }
}

/// What can be read from a property, or from a signal's arguments.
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

    /// The text as it is shown: its lines stay, and whatever else could reorder or hide text is spelled out.
    var escapedForDisplay: String {
        split(separator: "\n", omittingEmptySubsequences: false).map { String($0).escapingControlCharacters }
            .joined(
                separator: "\n")
    }

    /// For the properties that libadwaita reads as markup.
    var escapedForMarkupDisplay: String { escapedForDisplay.escapedForMarkup }
}

extension Bool: Unboxable {
    static let placeholder = false

    var boxed: GValue { GValue("gboolean") { g_value_set_boolean($0, flag) } }

    var flag: gboolean { self ? 1 : 0 }

    init(unboxing value: UnsafePointer<GValue>) { self = g_value_get_boolean(value) != 0 }
}

/// GLib converts it to and from the other integers and enumerations.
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
