import FobAppModels
import FobGTK
import Observation

/// What a row of codes shows, whether its account is in the vault or on a security key.
struct CodeRowText: Equatable {
    var title = ""
    var subtitle = ""
    var code = ""
    /// A few words beside the code, such as the next code.
    var note = ""
    var hasTags = false

    /// Only names that may be cut short are worth a tooltip.
    fileprivate var tooltip: String { max(title.count, subtitle.count) > 20 ? "\(title)\n\(subtitle)" : "" }
}

/// How the rows of a list are laid out. The names get their width first, and marks and tags share what is left.
@MainActor @Observable final class CodeRowLayout {
    var isNarrow = false
    private let codes: CodesModel
    private let selection: SelectionModel

    init(_ workspace: WorkspaceModel) {
        codes = workspace.codes
        selection = workspace.selection
    }

    private var hasIcon: Bool { !isNarrow || !(codes.isCompact || selection.isActive) }

    /// A narrow row keeps two lines even in the compact form, because one line could not hold both names.
    private var isOneLine: Bool { codes.isCompact && !isNarrow }

    func content(
        _ text: Derived<CodeRowText>, icon: Widget, marks: [Widget] = [], tags: [Widget] = [],
        ring: Widget, menu: Widget
    ) -> Widget {
        let isOneLine = Derived(self.isOneLine)
        let names = VBox {
            HBox {
                Label(text.value.title).ellipsized().styled("heading")
                lazily(if: isOneLine.value) {
                    Label(text.value.subtitle).ellipsized().styled("dim-label").padded(start: 8, end: 0, 0)
                }
                AsManyAsFit { for mark in marks { mark } }
            }
            HBox {
                Label(text.value.subtitle).ellipsized().styled("dim-label", "account-name")
                AsManyAsFit { for tag in tags { tag } }
            }.visible(if: !isOneLine.value && (!text.value.subtitle.isEmpty || text.value.hasTags))
        }
        func note() -> Widget {
            Label(text.value.note).leftToRight().textAtEnd().styled("note", "caption", "numeric")
        }
        return HBox(spacing: 8) {
            icon.styled("account-icon").visible(if: self.hasIcon)
            names.fillingWidth().aligned(.fill, .center).bind { $0.tooltip(text.value.tooltip) }
            lazily(if: !text.value.note.isEmpty && !self.isNarrow, note)
            ring.centered()
            VBox {
                Label(text.value.code).leftToRight().textAtEnd().styled("code")
                lazily(if: !text.value.note.isEmpty && self.isNarrow, note)
            }.aligned(.end, .center)
            menu.styled("flat")
        }.styled("code-row").styled("narrow", if: self.isNarrow).styled("compact", if: self.codes.isCompact)
            .fillingWidth()
    }
}

/// A ring for an account whose codes do not follow the countdown above the list.
@MainActor func ownRing(
    fraction: @escaping @autoclosure () -> Double, name: @escaping @autoclosure () -> String
) -> Widget {
    ProgressRing(fraction()).styled("ring", "small").accessibleName(name())
}
