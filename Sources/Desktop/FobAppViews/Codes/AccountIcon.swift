import FobGTK
import FobIcons
import FobImages
import FobVault

/// An account's icon, or its monogram if it has none.
@MainActor func accountIcon(
    _ details: @escaping @autoclosure () -> AccountDetails?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    accountIcon(monogram: details().map { Monogram(issuer: $0.issuer, name: $0.name) }, bitmap())
}

@MainActor func accountIcon(
    monogram: @escaping @autoclosure () -> Monogram?, _ bitmap: @escaping @autoclosure () -> Bitmap?
) -> Widget {
    let monogram = Derived(monogram())
    let bitmap = Derived(bitmap())
    return HBox {
        Label(monogram.value?.initials ?? "", isDecoration: true).textCentered().styled("tile", "monogram")
            .visible(if: bitmap.value == nil).bind { label in
                for color in Monogram.colors.indices {
                    label.setStyle("color-\(color)", color == monogram.value?.colorIndex)
                }
            }
        Icon(size: -1, bitmap.value).styled("tile", "logo").styled("pale", if: bitmap.value?.isPale ?? false)
            .visible(if: bitmap.value != nil)
    }.centered()
}
