import FobAppModels
import FobGTK

@MainActor func importGuideView(_ guide: ImportGuideModel) -> Widget {
    Form {
        for (title, apps) in ImportGuideModel.groups {
            Group(title) {
                for app in apps {
                    linkRow(app.name, app.steps) { await guide.open(for: app) }
                }
            }
        }
    }
}

@MainActor func importReviewView(_ review: ImportReviewModel) -> Widget {
    let header = VBox(spacing: 6) {
        Label(review.summary).wrapping().styled("title-4")
        Label(review.formats).wrapping().styled("dim-label")
        for warning in review.warnings { Label(warning).wrapping().styled("tip", "caution").padded(0, 2) }
        if review.hasChoices {
            tagInputView("Tags for the Selected Accounts", review, \.tags, controller: review.controller) {
                Task { await review.confirm() }
            }.marginTop(6)
            HBox(spacing: 6) {
                Label(review.selectionSummary).wrapping().fillingWidth().styled("heading")
                Button(
                    review.isAllSelected ? "Select None" : "Select All",
                    run: { review.selectAll(!review.isAllSelected) }
                )
                .singleLine().styled("flat")
            }.marginTop(6)
        }
    }
    // The reason for a skip ends with what to do about it, which one line would cut off. All rows have one height.
    let hasSkippedRows = review.rows.contains(where: \.isSkipped)
    return VirtualList("Accounts to Import", count: review.rows.count, header: header.padded(0, 12)) {
        index in
        var row: ImportReviewModel.Row? { review.rows.dropFirst(index()).first }
        var isSelectable: Bool { row?.isSelectable ?? false }
        let isSelected = Editable(
            get: { row.map(review.isSelected) ?? false },
            set: { isSelected in row.map { review.setSelected(isSelected, $0) } })
        let status = Label(row?.status ?? "").ellipsized().styled("caption", "dim-label")
        return Row(
            child: HBox(spacing: 12) {
                CheckBox("Import \(row?.label ?? "")", isOn: isSelected).visible(
                    if: isSelectable)
                Switcher(row?.icon) { $0.map { Icon($0).padded(4, 0) } }.visible(
                    if: !isSelectable)
                VBox {
                    Label(row?.label ?? "").ellipsized()
                    hasSkippedRows ? status.onTwoLines().styled("two-lines") : status
                }
            }.padded(12, 8)
        ).accessibleName("\(row?.label ?? ""), \(row?.status ?? "")").bind { $0.tooltip(row?.status ?? "") }
            .onActivate {
                row.map { review.setSelected(!review.isSelected($0), $0) }
            }
    }.navigable()
}

extension ImportReviewModel.Row {
    fileprivate var icon: String { isSkipped ? "dialog-warning-symbolic" : "object-select-symbolic" }
}
