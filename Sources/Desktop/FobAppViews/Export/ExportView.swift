import FobAppModels
import FobGTK

@MainActor func exportView(_ model: ExportModel) -> Widget {
    Form {
        if !model.isOfSelection {
            Group {
                Row.toggle(
                    "Only What Is New",
                    "Leaves out what this computer has already exported in the same format",
                    isOn: Editable(model, \.exportsOnlyNew))
            }
        }
        Group("Choose a Format", model.scopeText) {
            for format in ExportModel.Format.allCases {
                statusRow(format.title, model.subtitle(of: format)) { Icon("go-next-symbolic") }
                    .onActivate { Task { await model.export(as: format) } }
            }
        }
    }.task(model.loadHistory)
}
