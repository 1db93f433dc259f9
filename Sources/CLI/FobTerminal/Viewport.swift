/// The rows of a long list that are in view.
struct Viewport {
    private var top = 0

    /// Scrolls as little as it takes to show `selection`.
    mutating func rows(of count: Int, height: Int, showing selection: Int) -> Range<Int> {
        let height = max(1, height)
        top = max(0, min(max(top, selection - height + 1), selection, count - height))
        return top..<min(count, top + height)
    }
}
