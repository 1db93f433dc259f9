internal import CFobAdwaita
import FobLinux

extension Window {
    package enum ChooserMode {
        case files, folder
        case saveLocation(forFile: String)
    }

    /// Shows the desktop's file chooser. The result is empty if the user cancels.
    package func choose(_ mode: ChooserMode, title: String) async -> [Path] {
        let chooser = Object(
            borrowing: gpointer(
                gtk_file_chooser_native_new(title, pointer(), GTK_FILE_CHOOSER_ACTION_OPEN, nil, nil)))
        defer {
            gtk_native_dialog_hide(chooser.pointer())
            g_object_unref(chooser.raw)
        }
        chooser.set("modal", true)
        switch mode {
        case .files: chooser.set("select-multiple", true)
        case .folder: chooser.set("action", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER.number)
        case .saveLocation(let name):
            chooser.set("action", GTK_FILE_CHOOSER_ACTION_SAVE.number)
            gtk_file_chooser_set_current_name(chooser.opaque, name)
        }
        let (answers, continuation) = AsyncStream.makeStream(of: Int.self)
        chooser.on("response") { continuation.yield($0[1]) }
        gtk_native_dialog_show(chooser.pointer())
        guard await answers.first(where: { @Sendable _ in true }) == Int(GTK_RESPONSE_ACCEPT.rawValue) else {
            return []
        }
        let files = Object(taking: gpointer(gtk_file_chooser_get_files(chooser.opaque)))
        return (0..<g_list_model_get_n_items(files.opaque)).compactMap {
            g_file_peek_path(Object(taking: g_list_model_get_item(files.opaque, $0)).opaque).map {
                Path(String(cString: $0))
            }
        }
    }
}
