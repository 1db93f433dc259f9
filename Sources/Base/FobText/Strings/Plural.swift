/// The form of a whole sentence or label that fits `count`, as gettext's `ngettext` would choose it for English.
package func plural<Text>(
    _ count: some BinaryInteger, one: @autoclosure () -> Text, other: @autoclosure () -> Text
) -> Text {
    count == 1 ? one() : other()
}
