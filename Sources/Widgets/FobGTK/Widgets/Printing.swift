internal import CFobAdwaita
import FobSupport

extension Window {
    /// Asks with the desktop's print dialog, and prints one page of short ASCII lines, unless the user backs out.
    package func print(_ title: String, lines: [String]) async throws {
        let operation = Object(borrowing: gpointer(gtk_print_operation_new()))
        defer { g_object_unref(operation.raw) }
        operation.set("job-name", title)
        operation.set("n-pages", 1)
        operation.set("allow-async", true)
        gtk_print_operation_set_unit(operation.pointer(), GTK_UNIT_POINTS)
        operation.on("draw-page") { emission in
            let cairo = gtk_print_context_get_cairo_context(OpaquePointer(emission.pointer(at: 1)))
            cairo_select_font_face(cairo, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL)
            cairo_set_font_size(cairo, 12)
            for (index, line) in lines.enumerated() {
                cairo_move_to(cairo, 36, Double(72 + 20 * index))
                cairo_show_text(cairo, line)
            }
        }
        let (results, continuation) = AsyncStream.makeStream(of: Int32.self)
        operation.on("done") { continuation.yield($0.enumeration(at: 1)) }
        var result = Int32(
            gtk_print_operation_run(
                operation.pointer(), GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, pointer(), nil
            ).rawValue)
        if result == GTK_PRINT_OPERATION_RESULT_IN_PROGRESS.rawValue {
            result = await results.first { @Sendable _ in true } ?? result
        }
        guard result != GTK_PRINT_OPERATION_RESULT_ERROR.rawValue else {
            throw Failure("The page could not be printed. Check the printer, or write it down instead.")
        }
    }
}
