internal import CFobAdwaita

/// Whether windows are light or dark.
package enum ColorScheme: String {
    case system, light, dark

    /// Applies to every window of this process.
    @MainActor package func apply() {
        let scheme =
            switch self {
            case .system: ADW_COLOR_SCHEME_DEFAULT
            case .light: ADW_COLOR_SCHEME_FORCE_LIGHT
            case .dark: ADW_COLOR_SCHEME_FORCE_DARK
            }
        adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme)
    }
}
