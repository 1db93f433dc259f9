import FobAppModels
import FobGTK

@MainActor func exportView(_ model: ExportModel) -> Widget {
    Form {
        Group(
            "Choose a Format",
            "An export contains the secrets of all your accounts. To keep a copy for yourself, save a backup instead."
        ) {
            for format in ExportModel.Format.allCases {
                Row(format.title, format.subtitle) { Icon("go-next-symbolic") }.onActivate {
                    Task { await model.export(as: format) }
                }
            }
        }
    }
}
