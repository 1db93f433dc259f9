internal import CFobZBar
import Dispatch
import Synchronization

extension GrayImage {
    /// The texts of the QR codes in the picture, dark on light or light on dark.
    ///
    /// - Parameter isWanted: Slower filters are applied until a text passes this test.
    package func qrTexts(seeking isWanted: (String) -> Bool) -> [String] {
        let isSmall = width * height < 3_000_000
        var texts: [String] = []
        func scan(_ image: GrayImage, bordered: Bool) {
            for text in image.textsOfBothPolarities(bordered: bordered) where !texts.contains(text) {
                texts.append(text)
            }
        }
        // A tightly cropped code needs a border, but a border spoils a code on a dark page. So both are tried.
        scan(self, bordered: false)
        if isSmall || !texts.contains(where: isWanted) { scan(self, bordered: true) }
        // A tiny code beside a large one shows only when enlarged.
        if isSmall { scan(enlarged(times: 2), bordered: true) }

        var filters: [() -> GrayImage] = [
            { halved }, { sharpened(radius: 2) }, { halved.sharpened(radius: 2) }, { halved.halved },
        ]
        if isSmall {
            filters =
                [{ enlarged(times: 2) }, { smoothlyDoubled }] + filters + [
                    { sharpened(radius: 1).smoothlyDoubled }
                ]
        } else if width * height < 10_000_000 {
            filters.append { smoothlyDoubled }
        }
        for filter in filters where !texts.contains(where: isWanted) {
            let image = filter()
            scan(image, bordered: false)
            if isSmall, !texts.contains(where: isWanted) { scan(image, bordered: true) }
        }
        return texts
    }

    /// Scans once, with no filters. That suits a camera, whose next frame is a better second try than any filter.
    package func qrTextsQuickly() -> [String] { textsOfBothPolarities(bordered: false) }

    private func textsOfBothPolarities(bordered: Bool) -> [String] {
        let found = Mutex<[[String]]>([[], []])
        DispatchQueue.concurrentPerform(iterations: 2) { index in
            let image = index == 0 ? self : negative
            let texts = (bordered ? image.bordered : image).zbarTexts()
            found.withLock { $0[index] = texts }
        }
        return found.withLock { $0.flatMap(\.self) }
    }

    /// The texts that zbar finds, from top to bottom and then from left to right.
    private func zbarTexts() -> [String] {
        guard let scanner = zbar_image_scanner_create(), let image = zbar_image_create() else { return [] }
        defer {
            zbar_image_destroy(image)
            zbar_image_scanner_destroy(scanner)
        }
        zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0)
        zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1)
        // Otherwise zbar guesses the character set, and guesses wrong.
        zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1)
        // Debian's zbar can announce what it reads on the system bus.
        zbar_image_scanner_request_dbus(scanner, 0)
        zbar_image_set_format(image, "Y800".utf8.reversed().reduce(0) { $0 << 8 | UInt($1) })
        zbar_image_set_size(image, UInt32(width), UInt32(height))
        return pixels.withUnsafeBytes { bytes in
            zbar_image_set_data(image, bytes.baseAddress, UInt(bytes.count), nil)
            guard zbar_scan_image(scanner, image) > 0, let first = zbar_image_first_symbol(image) else {
                return []
            }
            return sequence(first: first, next: zbar_symbol_next).filter {
                zbar_symbol_get_type($0) == ZBAR_QRCODE
            }
            .sorted { readingOrder(of: $0) < readingOrder(of: $1) }
            .map { symbol in
                let data = UnsafeRawBufferPointer(
                    start: zbar_symbol_get_data(symbol), count: Int(zbar_symbol_get_data_length(symbol)))
                return String(decoding: data, as: UTF8.self)
            }
        }
    }

    /// Codes that start within one band of 32 pixels count as one row.
    private func readingOrder(of symbol: OpaquePointer) -> (Int32, Int32) {
        (zbar_symbol_get_loc_y(symbol, 0) / 32, zbar_symbol_get_loc_x(symbol, 0))
    }
}
