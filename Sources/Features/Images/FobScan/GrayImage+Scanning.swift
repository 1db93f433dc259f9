internal import CFobZBar
import Dispatch
import Synchronization

extension GrayImage {
    /// The texts of the QR codes in the picture, dark on light or light on dark.
    ///
    /// - Parameter isWanted: Slower ways of looking are tried until a text passes it.
    package func qrTexts(seeking isWanted: (String) -> Bool) -> [String] {
        let isSmall = width * height < 3_000_000
        var texts: [String] = []
        func scan(_ image: GrayImage, bordered: Bool) {
            for text in image.textsOfBothPolarities(bordered: bordered) where !texts.contains(text) {
                texts.append(text)
            }
        }
        // A border spoils a code on a dark page, and its absence one that is cropped, so both are tried.
        scan(self, bordered: false)
        if isSmall || !texts.contains(where: isWanted) { scan(self, bordered: true) }
        // A tiny code beside a large one shows only when enlarged.
        if isSmall { scan(enlarged(times: 2), bordered: true) }

        var rescues: [() -> GrayImage] = [
            { halved }, { sharpened(radius: 2) }, { halved.sharpened(radius: 2) }, { halved.halved },
        ]
        if isSmall {
            rescues =
                [{ enlarged(times: 2) }, { smoothlyDoubled }] + rescues + [
                    { sharpened(radius: 1).smoothlyDoubled }
                ]
        } else if width * height < 10_000_000 {
            rescues.append { smoothlyDoubled }
        }
        for rescue in rescues where !texts.contains(where: isWanted) {
            let image = rescue()
            scan(image, bordered: false)
            if isSmall, !texts.contains(where: isWanted) { scan(image, bordered: true) }
        }
        return texts
    }

    /// For a camera, whose next frame is a better second try than any rescue of this one.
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

    /// From top to bottom, and then from left to right.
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
            .sorted { place(of: $0) < place(of: $1) }
            .map { symbol in
                let data = UnsafeRawBufferPointer(
                    start: zbar_symbol_get_data(symbol), count: Int(zbar_symbol_get_data_length(symbol)))
                return String(decoding: data, as: UTF8.self)
            }
        }
    }

    private func place(of symbol: OpaquePointer) -> (Int32, Int32) {
        (zbar_symbol_get_loc_y(symbol, 0) / 32, zbar_symbol_get_loc_x(symbol, 0))
    }
}
