import FobGTK
import FobSession

extension ColorScheme {
    /// The scheme that the user chose for this computer.
    package init(chosenOn device: DeviceState) { self = Self(rawValue: device[.colorScheme]) ?? .system }
}
