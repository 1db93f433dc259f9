import FobAccounts
import FobAppModels
import FobCodeList
import FobGTK
import FobOTP
import FobText
import FobVault

/// An account's icon and names.
@MainActor func accountHeading(_ live: LiveAccount, icons: IconsModel) -> Widget {
    let account = Derived(live.account)
    var issuer: String { account.value?.issuer ?? "" }
    var name: String { issuer.isEmpty ? "" : account.value?.name ?? "" }
    return HBox(spacing: 12) {
        accountIcon(account.value?.details, account.value.flatMap(icons.bitmap))
        VBox {
            Label(issuer.isEmpty ? account.value?.label ?? "" : issuer).wrapping().styled("title-4")
            Label(name).wrapping().unhyphenated().styled("dim-label").visible(if: !name.isEmpty)
        }.fillingWidth().aligned(.fill, .center)
        Icon("starred-symbolic").visible(if: account.value?.isFavorite ?? false)
    }
}

/// An account's code, which a click copies.
@MainActor func liveCodeRow(_ live: LiveAccount, copy: @escaping @MainActor () async -> Void) -> Row {
    let row = Derived(live.row)
    var isTimeBased: Bool { row.value?.secondsLeft != nil }
    let content = HBox(spacing: 12) {
        VBox {
            Label(Code.grouped(row.value?.code, orDots: row.value?.account.generator.digits ?? 6)).wrapping()
                .leftToRight().styled("large-code")
            Label("Click for a new code").wrapping().styled("caption", "dim-label").visible(if: !isTimeBased)
        }.fillingWidth()
        ProgressRing(row.value?.fractionRemaining ?? 0).styled("ring")
            .styled("expiring", if: row.value?.isExpiringSoon ?? false).centered()
            .accessibleName("Time left").visible(if: isTimeBased)
        Button(icon: "edit-copy-symbolic", "Copy Code", copy).styled("flat").unfocusable()
    }
    return Row(child: content.padded(12, 10)).accessibleName(row.value?.accessibleName ?? "")
        .onActivate { Task { await copy() } }
}

/// The codes before and after the current one, for a site whose clock is a little off.
@MainActor func adjacentCodesRow(_ live: LiveAccount) -> Row {
    let row = Derived(live.row)
    func column(_ title: String, _ code: KeyPath<CodeList.Row, String?>) -> Widget {
        VBox {
            Label(title).wrapping().styled("caption", "dim-label")
            Label(Code.grouped(row.value?[keyPath: code], orDots: row.value?.account.generator.digits ?? 6))
                .wrapping().leftToRight().styled("numeric")
        }.fillingWidth()
    }
    let content = HBox(spacing: 12) {
        column("Previous", \.previousCode)
        column("Next", \.nextCode)
        Button(icon: "edit-copy-symbolic", "Copy Next Code", live.copyNextCode).styled("flat")
    }
    return Row(child: content.padded(12, 8)).accessibleName("Previous and next code").unfocusable()
        .visible(if: row.value?.secondsLeft != nil)
}

/// An account's names above its code.
@MainActor func liveCodeCard(_ live: LiveAccount, icons: IconsModel) -> Widget {
    VBox(spacing: 12) {
        accountHeading(live, icons: icons)
        Group { liveCodeRow(live, copy: live.copyCode) }
    }
}
