internal import CFobAdwaita
import FobLinux
import FobText

extension Window {
    /// Shows the desktop's print dialog, and prints one page of short ASCII lines unless the user cancels.
    ///
    /// - Parameter lines: Called after the dialog has closed. Returning `nil` cancels the printing.
    package func print(_ title: String, lines: @escaping () -> [String]?) async throws {
        // GTK runs a nested main loop until the page is sent. Inside a task, that would block all other tasks.
        let isFailure = await withCheckedContinuation { continuation in
            MainLoop.soon {
                let earlierFiles = PrintSpool.files
                defer { for file in PrintSpool.files.subtracting(earlierFiles) { try? file.remove() } }
                continuation.resume(
                    returning: self.runPrintDialog(title, lines: lines) == GTK_PRINT_OPERATION_RESULT_ERROR)
            }
        }
        if isFailure {
            throw Failure("The page could not be printed. Check the printer, or write it down instead.")
        }
    }

    private func runPrintDialog(_ title: String, lines: @escaping () -> [String]?) -> GtkPrintOperationResult
    {
        let operation = Object(borrowing: gpointer(gtk_print_operation_new()))
        defer { g_object_unref(operation.raw) }
        operation.set("job-name", title)
        operation.set("n-pages", 1)
        gtk_print_operation_set_unit(operation.pointer(), GTK_UNIT_POINTS)
        operation.on("draw-page") { emission in
            guard let lines = lines() else { return gtk_print_operation_cancel(operation.pointer()) }
            let cairo = gtk_print_context_get_cairo_context(OpaquePointer(emission.pointer(at: 1)))
            cairo_select_font_face(cairo, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL)
            cairo_set_font_size(cairo, 12)
            for (index, line) in lines.enumerated() {
                cairo_move_to(cairo, 36, Double(72 + 20 * index))
                cairo_show_text(cairo, line)
            }
        }
        return gtk_print_operation_run(
            operation.pointer(), GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, pointer(), nil)
    }
}

/// GTK writes a page to a temporary file before it prints, and never removes the one that it gives to the portal.
enum PrintSpool {
    /// Makes GLib put temporary files in the runtime folder, which is in memory. GLib reads TMPDIR only once.
    static func moveOffDisk() {
        guard let folder = Environment.current["XDG_RUNTIME_DIR"] else { return }
        withEnvironmentVariable("TMPDIR", folder) { _ = g_get_tmp_dir() }
    }

    fileprivate static var files: Set<Path> {
        Set((try? Path(String(cString: g_get_tmp_dir())).children()) ?? []).filter {
            $0.name.hasPrefix("gtkprint")
        }
    }
}
