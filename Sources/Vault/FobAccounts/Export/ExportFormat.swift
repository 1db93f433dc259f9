/// The formats that Fob exports. The raw values are typed by users, and stored in the ``ExportHistory``.
package enum ExportFormat: String, CaseIterable, Sendable {
    case json = "json"
    case uris = "uris"
    case aegis = "aegis"
    case google = "google"
    case html = "html"
    case cxf = "cxf"

    package static let names = allCases.map(\.rawValue)
}
