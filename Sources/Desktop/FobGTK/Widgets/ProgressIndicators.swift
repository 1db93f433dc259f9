internal import CFobAdwaita

package final class Spinner: Widget {
    package init(_ name: String, isSpinning: @escaping @autoclosure () -> Bool) {
        super.init(gtk_spinner_get_type())
        accessibleName(name).visible(if: isSpinning()).binding("spinning", to: isSpinning)
    }
}

package final class ProgressBar: Widget {
    package init(_ name: String, _ fraction: @escaping @autoclosure () -> Double) {
        super.init(gtk_progress_bar_get_type())
        accessibleName(name).binding("fraction", to: fraction)
    }
}
