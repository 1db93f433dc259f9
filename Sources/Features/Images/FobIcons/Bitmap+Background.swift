import FobImages

extension Bitmap {
    /// This bitmap with a flat background made transparent.
    ///
    /// The fill spreads inward from the edges, so areas of the same color inside a logo are left alone.
    package var withoutBackground: Bitmap {
        let edge = (0..<width * height).filter {
            [0, width - 1].contains($0 % width) || [0, height - 1].contains($0 / width)
        }
        // The background has the color of the top left pixel.
        func isBackground(_ index: Int) -> Bool {
            pixels[4 * index + 3] > 240
                && (0..<3).allSatisfy { abs(Int(pixels[4 * index + $0]) - Int(pixels[$0])) <= 24 }
        }
        // A logo may touch the edge in places, so three quarters of the edge is enough.
        guard edge.count(where: isBackground) * 4 >= edge.count * 3 else { return self }
        var erased = Set<Int>()
        var pending = edge
        while let index = pending.popLast() {
            guard (0..<width * height).contains(index), isBackground(index), erased.insert(index).inserted
            else { continue }
            pending +=
                [index - width, index + width] + (index % width > 0 ? [index - 1] : [])
                + (index % width < width - 1 ? [index + 1] : [])
        }
        guard erased.count < width * height else { return self }
        return Bitmap(width: width, height: height) { x, y in
            erased.contains(y * width + x) ? (0, 0, 0, 0) : self[x, y]
        }
    }

    /// Whether nearly all visible pixels are close to white, so that the bitmap needs a dark background.
    package var isPale: Bool {
        let visible = stride(from: 0, to: pixels.count, by: 4).filter { pixels[$0 + 3] > 128 }
        return visible.count { pixels[$0..<$0 + 3].allSatisfy { $0 > 200 } } * 10 > visible.count * 9
    }
}
