// swift-tools-version: 6.3
import PackageDescription

// Each target lists every module that it imports. docs/architecture.md says which may import which.

/// A file must import the module of each member that it uses, so that the lists below are complete.
let settings: [SwiftSetting] = [.enableUpcomingFeature("MemberImportVisibility")]

func library(_ name: String, pkgConfig: String?, debian: String) -> Target {
    .systemLibrary(name: name, path: "Sources/C/\(name)", pkgConfig: pkgConfig, providers: [.apt([debian])])
}

func module(
    _ name: String, in folder: String, on imports: [Target.Dependency], flags: [String] = [],
    scripts: [String] = []
) -> Target {
    .target(
        name: name, dependencies: imports, path: "Sources/\(folder)/\(name)",
        resources: scripts.isEmpty ? nil : scripts.map { .embedInCode($0) },
        swiftSettings: settings + (flags.isEmpty ? [] : [.unsafeFlags(flags)]))
}

func module(_ name: String, at path: String, on imports: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: imports, path: path, swiftSettings: settings)
}

/// The scan's vector code: one folder, which links let SwiftPM build for each instruction set.
func kernel(_ variant: String = "", cpu: String? = nil) -> Target {
    var kernelSettings: [SwiftSetting] = [
        .unsafeFlags(["-Ounchecked", "-Xllvm", "-unroll-threshold=20000", "-disable-cmo"])
    ]
    #if arch(x86_64)
        if let cpu { kernelSettings += [.define(variant), .unsafeFlags(["-target-cpu", cpu])] }
    #endif
    return .target(
        name: "FobKernel\(variant)", dependencies: ["CFobLanes"],
        path: "Sources/Features/Lucky/FobKernel\(variant)",
        swiftSettings: settings + kernelSettings)
}

/// Without package access, a target can use only the public API, and so proves that it is enough.
func program(
    _ name: String, at path: String? = nil, on imports: [Target.Dependency], packageAccess: Bool = true
) -> Target {
    .executableTarget(
        name: name, dependencies: imports, path: path ?? "Sources/Programs/\(name)",
        packageAccess: packageAccess, swiftSettings: settings)
}

func tests(
    _ name: String, in folder: String, on imports: [Target.Dependency], running programs: [String] = [],
    packageAccess: Bool = true
) -> Target {
    .testTarget(
        name: name, dependencies: imports + programs.map { .target(name: $0) },
        path: "Tests/\(folder)/\(name)", packageAccess: packageAccess, swiftSettings: settings)
}

let libraries = [
    "FobOTP", "FobHardware", "FobBroker", "FobWebAuthn", "FobPasskeys", "FobWebView", "FobAuth0",
    "FobAuth0Screens",
    "FobAuth0UI",
]

let programs = [
    "fob", "fob-agent", "fob-app", "fob-askpass", "fob-auth0", "fob-browse", "fob-camera", "fob-clipboard",
    "fob-extension",
    "fob-icon", "fob-keyring", "fob-launch", "fob-passkey", "fob-portal", "fob-relay", "fob-scan",
    "fob-search", "fob-transfer", "fob-virtual-key",
]

let package = Package(
    name: "Fob",
    products: libraries.map { .library(name: $0, targets: [$0]) }
        + programs.map { .executable(name: $0, targets: [$0]) },
    targets: [
        library("CFobOpenSSL", pkgConfig: "libcrypto", debian: "libssl-dev"),
        library("CFobSodium", pkgConfig: "libsodium", debian: "libsodium-dev"),
        // Its pkg-config file has a flag that SwiftPM warns about, and nothing that is needed.
        library("CFobUtf8proc", pkgConfig: nil, debian: "libutf8proc-dev"),
        library("CFobArchive", pkgConfig: "libarchive", debian: "libarchive-dev"),
        library("CFobZlib", pkgConfig: "zlib", debian: "zlib1g-dev"),
        library("CFobArgon2", pkgConfig: "libargon2", debian: "libargon2-dev"),
        library("CFobExpat", pkgConfig: "expat", debian: "libexpat1-dev"),
        library("CFobGcrypt", pkgConfig: "libgcrypt", debian: "libgcrypt20-dev"),
        library("CFobSQLite", pkgConfig: "sqlite3", debian: "libsqlite3-dev"),
        library("CFobQREncode", pkgConfig: "libqrencode", debian: "libqrencode-dev"),
        library("CFobPNG", pkgConfig: "libpng", debian: "libpng-dev"),
        library("CFobZBar", pkgConfig: "zbar", debian: "libzbar-dev"),
        library("CFobPixbuf", pkgConfig: "gdk-pixbuf-2.0", debian: "libgdk-pixbuf-2.0-dev"),
        library("CFobXCB", pkgConfig: "xcb", debian: "libxcb1-dev"),
        library("CFobSystemd", pkgConfig: "libsystemd", debian: "libsystemd-dev"),
        library("CFobSecret", pkgConfig: "libsecret-1", debian: "libsecret-1-dev"),
        library("CFobGIO", pkgConfig: "gio-2.0", debian: "libglib2.0-dev"),
        library("CFobCurl", pkgConfig: "libcurl", debian: "libcurl4-openssl-dev"),
        library("CFobGStreamer", pkgConfig: "gstreamer-app-1.0", debian: "libgstreamer-plugins-base1.0-dev"),
        library("CFobAdwaita", pkgConfig: "libadwaita-1", debian: "libadwaita-1-dev"),
        library("CFobFido", pkgConfig: "libfido2", debian: "libfido2-dev"),
        library("CFobPSL", pkgConfig: "libpsl", debian: "libpsl-dev"),
        library("CFobWebKit", pkgConfig: "webkitgtk-6.0", debian: "libwebkitgtk-6.0-dev"),
        library("CFobMicroHTTPD", pkgConfig: "libmicrohttpd", debian: "libmicrohttpd-dev"),
        library("CFobPCSC", pkgConfig: "libpcsclite", debian: "libpcsclite-dev"),
        library("CFobZxcvbn", pkgConfig: nil, debian: "libzxcvbn-dev"),
        .systemLibrary(name: "CFobLanes", path: "Sources/C/CFobLanes"),
        .target(name: "CFobLinux", path: "Sources/C/CFobLinux"),
        .target(
            name: "CFobPhoneNumber", path: "Sources/C/CFobPhoneNumber",
            linkerSettings: ["phonenumber", "protobuf"].map { .linkedLibrary($0) }),

        module("FobClipboardExpiry", in: "Base", on: ["FobLinux"]),
        module("FobCrypto", in: "Base", on: ["CFobOpenSSL", "FobOTP", "FobText"]),
        module("FobDBus", in: "Base", on: ["CFobSystemd", "FobLinux", "FobOTP", "FobText"]),
        module("FobHTTP", in: "Base", on: ["CFobCurl", "FobLinux", "FobText"]),
        module("FobHTTPServer", in: "Base", on: ["CFobMicroHTTPD", "FobText"]),
        module("FobLinux", in: "Base", on: ["CFobLinux", "FobOTP", "FobText"]),
        module("FobOTP", in: "Base", on: ["CFobOpenSSL", "FobText"]),
        module("FobPrompts", in: "Base", on: ["FobLinux", "FobOTP", "FobText", "FobUnicode"]),
        module("FobText", in: "Base", on: []),
        module("FobUnicode", in: "Base", on: ["CFobUtf8proc", "FobOTP", "FobText"]),

        module(
            "FobAccounts", in: "Vault",
            on: [
                "CFobLinux", "FobCrypto", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobText",
                "FobUnicode", "FobVault",
            ]),
        module(
            "FobMaintenance", in: "Vault",
            on: ["FobAccounts", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobText", "FobVault"]),
        module(
            "FobSession", in: "Vault",
            on: ["FobClipboardExpiry", "FobLinux", "FobOTP", "FobPrompts", "FobText", "FobVault"]),
        module(
            "FobVault", in: "Vault",
            on: ["CFobSodium", "FobCrypto", "FobLinux", "FobOTP", "FobText", "FobUnicode"]),

        module("FobBroker", in: "Features/AppAccess", on: ["FobText"]),
        module(
            "FobGrants", in: "Features/AppAccess",
            on: [
                "FobAccounts", "FobBroker", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobText",
                "FobUnicode", "FobVault",
            ]),

        module(
            "FobAuth0", in: "Features/Auth0",
            on: [
                "CFobPhoneNumber", "FobCrypto", "FobHTTP", "FobHTTPServer", "FobLinux", "FobOTP", "FobText",
                "FobUnicode",
            ]),
        module(
            "FobAuth0Sandbox", in: "Features/Auth0",
            on: ["FobCrypto", "FobHTTPServer", "FobLinux", "FobOTP", "FobText"]),
        module("FobAuth0Screens", in: "Features/Auth0", on: ["FobAuth0", "FobOTP", "FobText"]),
        module("FobAuth0Storage", in: "Features/Auth0", on: ["FobAuth0", "FobLinux", "FobText", "FobVault"]),
        module(
            "FobAuth0UI", in: "Features/Auth0",
            on: [
                "FobAuth0", "FobAuth0Screens", "FobClipboardExpiry", "FobClipboardOwner", "FobDialogs",
                "FobGTK", "FobLinux", "FobOTP", "FobPasskeys", "FobQR", "FobSession", "FobText",
            ]),

        module(
            "FobClipboard", in: "Features/Clipboard",
            on: ["FobClipboardExpiry", "FobLinux", "FobOTP", "FobText", "FobUnicode", "FobVault"]),
        module(
            "FobClipboardOwner", in: "Features/Clipboard",
            on: ["CFobXCB", "FobClipboardExpiry", "FobLinux", "FobOTP", "FobText"]),

        module(
            "FobCodeList", in: "Features/CodeList",
            on: [
                "FobAccounts", "FobHardware", "FobKeyAccounts", "FobLinux", "FobLucky", "FobMaintenance",
                "FobOTP", "FobSession", "FobText", "FobVault",
            ]),

        module(
            "FobDoctor", in: "Features/Doctor",
            on: [
                "FobAccounts", "FobClipboard", "FobExtension", "FobHardware", "FobImages", "FobKeyAccounts",
                "FobLauncher", "FobLinux", "FobMaintenance", "FobMirrorState", "FobSession", "FobText",
                "FobVault", "FobVirtualKeySetup",
            ]),

        module(
            "FobIcons", in: "Features/Images",
            on: ["FobImages", "FobLinux", "FobOTP", "FobText", "FobUnicode", "FobVault"]),
        module(
            "FobImageDecoding", in: "Features/Images",
            on: ["CFobLinux", "CFobPixbuf", "FobImages", "FobText"]),
        module("FobImages", in: "Features/Images", on: ["FobLinux", "FobOTP", "FobText", "FobUnicode"]),
        module("FobQR", in: "Features/Images", on: ["CFobPNG", "CFobQREncode", "FobImages", "FobText"]),
        // Optimized in tests too, which read millions of pixels.
        module(
            "FobScan", in: "Features/Images",
            on: [
                "CFobXCB", "CFobZBar", "FobDBus", "FobImageDecoding", "FobImages", "FobLinux", "FobOTP",
                "FobText",
            ], flags: ["-O"]),

        module(
            "FobLauncher", in: "Features/Launcher",
            on: ["FobAccounts", "FobLinux", "FobSession", "FobText", "FobVault"]),

        // Optimized in tests too, which scan millions of codes.
        module(
            "FobLucky", in: "Features/Lucky",
            on: [
                "CFobLanes", "CFobLinux", "CFobOpenSSL", "FobAccounts", "FobKernel", "FobKernelAVX2",
                "FobKernelAVX512", "FobLinux", "FobOTP", "FobSession", "FobText", "FobVault",
            ], flags: ["-O"]),
        kernel(), kernel("AVX2", cpu: "haswell"), kernel("AVX512", cpu: "skylake-avx512"),

        module(
            "FobMirror", in: "Features/Mirror",
            on: [
                "FobAccounts", "FobCrypto", "FobImages", "FobLinux", "FobMirrorState", "FobOTP", "FobPrompts",
                "FobSession", "FobText", "FobTransfer", "FobUnicode", "FobVault",
            ]),
        module(
            "FobMirrorState", in: "Features/Mirror",
            on: ["FobAccounts", "FobLinux", "FobMaintenance", "FobOTP", "FobSession", "FobText", "FobVault"]),

        module(
            "FobExtension", in: "Features/Passkeys",
            on: ["FobLinux", "FobMaintenance", "FobOTP", "FobSession", "FobText"]),
        module(
            "FobPasskeys", in: "Features/Passkeys",
            on: [
                "FobAccounts", "FobCrypto", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobText",
                "FobVault", "FobWebAuthn",
            ], scripts: ["Page/fetching.js", "Page/page.js", "Page/waiting.js"]),
        module(
            "FobWebAuthn", in: "Features/Passkeys",
            on: [
                "CFobFido", "CFobPSL", "FobCrypto", "FobHTTP", "FobHardware", "FobLinux", "FobOTP",
                "FobPrompts", "FobText", "FobUnicode",
            ]),
        module(
            "FobWebView", in: "Features/Passkeys",
            on: ["CFobWebKit", "FobDialogs", "FobGTK", "FobPasskeys", "FobPrompts", "FobSession", "FobText"],
            scripts: ["bridge.js", "frames.js"]),

        module("FobPassphrases", in: "Features/Passphrases", on: ["CFobZxcvbn"]),

        module("FobHardware", in: "Features/SecurityKeys", on: ["CFobPCSC", "FobOTP", "FobText"]),
        module(
            "FobKeyAccounts", in: "Features/SecurityKeys",
            on: [
                "FobAccounts", "FobHardware", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobText",
                "FobUnicode", "FobVault",
            ]),

        module(
            "FobSSH", in: "Features/SSH",
            on: ["FobAccounts", "FobHardware", "FobKeyAccounts", "FobLinux", "FobOTP", "FobText", "FobVault"]),

        module(
            "FobTransfer", in: "Features/Transfer",
            on: [
                "CFobArchive", "CFobArgon2", "CFobExpat", "CFobGcrypt", "CFobOpenSSL", "CFobSQLite",
                "CFobSodium", "CFobZlib", "FobAccounts", "FobCrypto", "FobIcons", "FobImages", "FobLinux",
                "FobOTP",
                "FobPrompts", "FobSession", "FobText", "FobUnicode", "FobVault",
            ]),

        module(
            "FobRelay", in: "Features/VirtualKey", on: ["CFobLinux", "CFobSystemd", "FobLinux", "FobText"]),
        module(
            "FobVirtualKeySetup", in: "Features/VirtualKey",
            on: ["FobLauncher", "FobLinux", "FobSession", "FobText", "FobVault"]),
        module("FobCTAP", in: "Features/VirtualKey", on: ["FobCrypto", "FobLinux", "FobOTP", "FobText"]),
        module(
            "FobVirtualKey", in: "Features/VirtualKey",
            on: [
                "FobCTAP", "FobCrypto", "FobLinux", "FobPasskeys", "FobPrompts", "FobSession", "FobText",
                "FobVault", "FobVirtualKeySetup", "FobWebAuthn",
            ]),

        module("FobCommandLine", in: "CLI", on: ["FobText"]),
        module(
            "FobCommands", in: "CLI",
            on: [
                "FobAccounts", "FobBroker", "FobClipboard", "FobCodeList", "FobCommandLine", "FobDoctor",
                "FobExtension", "FobGrants", "FobHardware", "FobKeyAccounts", "FobLauncher", "FobLinux",
                "FobLucky", "FobMaintenance", "FobMirrorState", "FobOTP", "FobPrompts", "FobSSH",
                "FobSession", "FobTerminal", "FobText", "FobUnicode", "FobVault", "FobVirtualKeySetup",
            ]),
        module(
            "FobTerminal", in: "CLI",
            on: [
                "CFobLinux", "FobAccounts", "FobCodeList", "FobLinux", "FobLucky", "FobOTP", "FobPrompts",
                "FobText", "FobUnicode", "FobVault",
            ]),

        module(
            "FobAppModels", in: "Desktop",
            on: [
                "FobAccounts", "FobAuth0", "FobAuth0Screens", "FobAuth0Storage", "FobClipboard",
                "FobClipboardExpiry", "FobCodeList", "FobDBus", "FobDoctor", "FobExtension", "FobGrants",
                "FobHardware", "FobIcons", "FobImages", "FobKeyAccounts", "FobLauncher", "FobLinux",
                "FobLucky", "FobMaintenance", "FobMirror", "FobMirrorState", "FobOTP", "FobPasskeys",
                "FobPassphrases", "FobPrompts",
                "FobQR", "FobSession", "FobText", "FobTransfer", "FobUnicode", "FobVault",
                "FobVirtualKeySetup",
            ]),
        module(
            "FobAppViews", in: "Desktop",
            on: [
                "FobAccounts", "FobAppModels", "FobAuth0", "FobAuth0Screens", "FobAuth0Storage", "FobAuth0UI",
                "FobClipboard", "FobCodeList", "FobDialogs", "FobDoctor", "FobExtension", "FobGTK",
                "FobGrants",
                "FobHardware", "FobIcons", "FobImages", "FobKeyAccounts", "FobLauncher", "FobLinux",
                "FobLucky", "FobMaintenance", "FobOTP", "FobPasskeys", "FobPassphrases", "FobPrompts",
                "FobSession",
                "FobText", "FobVault",
            ]),
        module(
            "FobDialogs", in: "Desktop",
            on: ["FobGTK", "FobIcons", "FobLinux", "FobOTP", "FobPrompts", "FobText"]),
        module("FobGTK", in: "Desktop", on: ["CFobAdwaita", "FobImages", "FobLinux", "FobOTP", "FobText"]),

        program("fob", on: ["FobCommands"]),
        program(
            "fob-agent",
            on: [
                "CFobLinux", "FobClipboard", "FobClipboardExpiry", "FobDBus", "FobLinux", "FobLucky",
                "FobMirrorState", "FobOTP", "FobSession", "FobText", "FobVault", "FobVirtualKeySetup",
            ]),
        program(
            "fob-app",
            on: [
                "FobAppModels", "FobAppViews", "FobDialogs", "FobGTK", "FobLinux", "FobOTP", "FobPrompts",
                "FobSession", "FobText",
            ]),
        program("fob-askpass", on: ["FobLinux"]),
        program(
            "fob-auth0",
            on: [
                "FobAccounts", "FobAuth0", "FobAuth0Sandbox", "FobAuth0Storage", "FobCommandLine",
                "FobCommands", "FobHTTPServer", "FobKeyAccounts", "FobLinux", "FobOTP", "FobPasskeys",
                "FobPrompts", "FobQR", "FobSession", "FobTerminal", "FobText", "FobVault",
            ]),
        program(
            "fob-browse",
            on: [
                "FobCommandLine", "FobCommands", "FobDialogs", "FobGTK", "FobLinux", "FobPrompts",
                "FobSession", "FobText", "FobWebView",
            ]),
        program(
            "fob-camera", on: ["CFobGStreamer", "CFobPixbuf", "FobImages", "FobLinux", "FobScan", "FobText"]),
        program(
            "fob-clipboard",
            on: ["FobClipboardExpiry", "FobClipboardOwner", "FobDBus", "FobLinux", "FobText"]),
        program(
            "fob-extension",
            on: [
                "FobClipboard", "FobCommands", "FobDBus", "FobExtension", "FobGrants", "FobImages",
                "FobKeyAccounts", "FobLinux", "FobPasskeys",
                "FobPrompts", "FobSession", "FobText", "FobVault", "FobWebAuthn",
            ]),
        program(
            "fob-icon",
            on: [
                "FobHTTP", "FobIcons", "FobImageDecoding", "FobImages", "FobLinux", "FobOTP", "FobQR",
                "FobText",
            ]),
        program("fob-keyring", on: ["CFobSecret", "FobLinux", "FobOTP", "FobText"]),
        program("fob-launch", on: ["CFobGIO", "FobLinux", "FobOTP", "FobText"]),
        program(
            "fob-passkey",
            on: [
                "FobAccounts", "FobCommandLine", "FobCommands", "FobLinux", "FobOTP", "FobPasskeys",
                "FobPrompts",
                "FobSession", "FobTerminal", "FobText", "FobUnicode", "FobVault",
            ]),
        program("fob-portal", on: ["FobDBus", "FobLinux", "FobText"]),
        program("fob-relay", on: ["FobLinux", "FobRelay", "FobText"]),
        program(
            "fob-search",
            on: [
                "FobAccounts", "FobClipboard", "FobCodeList", "FobDBus", "FobLauncher", "FobLinux",
                "FobLucky", "FobOTP", "FobSession", "FobText", "FobVault",
            ]),
        program("fob-scan", on: ["FobLinux", "FobOTP", "FobScan", "FobText"]),
        program(
            "fob-transfer",
            on: [
                "FobAccounts", "FobClipboard", "FobCommandLine", "FobCommands", "FobIcons", "FobImages",
                "FobKeyAccounts", "FobLinux", "FobMaintenance", "FobMirror", "FobMirrorState", "FobOTP",
                "FobPrompts", "FobQR", "FobSession", "FobTerminal", "FobText", "FobTransfer", "FobUnicode",
                "FobVault",
            ]),
        program("fob-virtual-key", on: ["FobCTAP", "FobDBus", "FobLinux", "FobText", "FobVirtualKey"]),

        program(
            "filter-benchmark", at: "Benchmarks/Filter",
            on: ["FobCodeList", "FobLinux", "FobOTP", "FobText", "FobUnicode", "FobVault"]),
        program("fetch-code-example", at: "Examples/fetch-code", on: ["FobBroker"], packageAccess: false),

        module(
            "FobTestSupport", at: "Tests/Support/FobTestSupport",
            on: ["CFobLinux", "FobCrypto", "FobLinux", "FobOTP", "FobPrompts", "FobText", "FobVault"]),
        program(
            "vault-search", at: "Tests/Support/VaultSearch",
            on: [
                "CFobSodium", "FobAccounts", "FobLinux", "FobMaintenance", "FobOTP", "FobSession",
                "FobTestSupport", "FobText", "FobVault",
            ]),

        tests(
            "FobAccountsTests", in: "Unit",
            on: [
                "FobAccounts", "FobLinux", "FobMaintenance", "FobOTP", "FobSession", "FobTestSupport",
                "FobText", "FobUnicode", "FobVault",
            ]),
        tests(
            "FobAuth0OfflineTests", in: "Unit",
            on: [
                "FobAuth0", "FobAuth0Screens", "FobCrypto", "FobLinux", "FobOTP", "FobTestSupport", "FobText",
            ]),
        tests("FobCTAPTests", in: "Unit", on: ["FobCTAP", "FobCrypto", "FobLinux", "FobOTP", "FobText"]),
        tests(
            "FobGrantsTests", in: "Unit",
            on: [
                "FobBroker", "FobGrants", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobTestSupport",
                "FobText", "FobVault",
            ]),
        tests("FobHardwareTests", in: "Unit", on: ["FobHardware", "FobOTP", "FobTestSupport"]),
        tests("FobLinuxTests", in: "Unit", on: ["FobLinux", "FobOTP", "FobTestSupport", "FobText"]),
        tests(
            "FobLuckyTests", in: "Unit",
            on: ["FobAccounts", "FobLinux", "FobLucky", "FobOTP", "FobSession", "FobTestSupport", "FobVault"]),
        tests(
            "FobMirrorTests", in: "Unit",
            on: [
                "FobLinux", "FobMirror", "FobMirrorState", "FobOTP", "FobSession", "FobTestSupport",
                "FobText",
                "FobTransfer", "FobVault",
            ]),
        tests(
            "FobMirrorMergeTests", in: "Unit",
            on: [
                "FobAccounts", "FobCrypto", "FobMirror", "FobMirrorState", "FobOTP", "FobTestSupport",
                "FobText", "FobTransfer", "FobVault",
            ]),
        tests("FobOTPTests", in: "Unit", on: ["FobOTP", "FobTestSupport", "FobVault"]),
        tests(
            "FobPasskeysTests", in: "Unit",
            on: [
                "FobCrypto", "FobLinux", "FobOTP", "FobPasskeys", "FobPrompts", "FobSession",
                "FobTestSupport", "FobText", "FobVault", "FobWebAuthn",
            ]),
        tests("FobRelayTests", in: "Unit", on: ["FobLinux", "FobRelay", "FobText"]),
        tests(
            "FobTerminalTests", in: "Unit",
            on: [
                "FobAccounts", "FobCodeList", "FobOTP", "FobSession", "FobTerminal", "FobTestSupport",
                "FobText", "FobVault",
            ]),
        tests(
            "FobTextTests", in: "Unit", on: ["FobLinux", "FobOTP", "FobTestSupport", "FobText", "FobUnicode"]),
        tests(
            "FobVirtualKeyTests", in: "Unit",
            on: [
                "FobCTAP", "FobCrypto", "FobLinux", "FobOTP", "FobPrompts", "FobSession", "FobTestSupport",
                "FobText", "FobVault", "FobVirtualKey",
            ]),
        tests("FobWebAuthnTests", in: "Unit", on: ["FobWebAuthn"], packageAccess: false),
        tests(
            "FobVaultTests", in: "Unit", on: ["FobLinux", "FobOTP", "FobTestSupport", "FobText", "FobVault"]),

        tests(
            "DocumentationTests", in: "Integration",
            on: [
                "CFobWebKit", "FobAuth0", "FobAuth0Screens", "FobAuth0UI", "FobBroker", "FobHardware",
                "FobOTP", "FobPasskeys", "FobWebAuthn", "FobWebView",
            ], packageAccess: false),
        tests(
            "FobAppTests", in: "Integration",
            on: [
                "FobAccounts", "FobAppModels", "FobClipboard", "FobClipboardExpiry", "FobCodeList",
                "FobDoctor", "FobExtension", "FobIcons", "FobImages", "FobLauncher", "FobLinux", "FobLucky",
                "FobMaintenance",
                "FobOTP", "FobPassphrases", "FobPrompts", "FobSession", "FobTestSupport", "FobText",
                "FobTransfer", "FobUnicode", "FobVault",
            ], running: ["fob", "fob-agent", "fob-icon", "fob-transfer"]),
        tests(
            "FobAuth0Tests", in: "Integration",
            on: [
                "FobAuth0", "FobAuth0Screens", "FobHTTP", "FobLinux", "FobOTP", "FobPasskeys", "FobSession",
                "FobTestSupport", "FobText",
            ], running: ["fob", "fob-auth0"]),
        tests(
            "FobCommandTests", in: "Integration",
            on: [
                "FobAccounts", "FobLinux", "FobLucky", "FobOTP", "FobSSH", "FobSession", "FobTestSupport",
                "FobText", "FobUnicode", "FobVault",
            ], running: programs + ["fetch-code-example"]),
        tests(
            "FobPasskeysInteropTests", in: "Integration",
            on: ["FobCrypto", "FobLinux", "FobOTP", "FobTestSupport", "FobText"]),
        tests(
            "FobSessionTests", in: "Integration",
            on: [
                "FobLinux", "FobMaintenance", "FobOTP", "FobPrompts", "FobSession", "FobTestSupport",
                "FobText", "FobVault",
            ], running: ["vault-search"]),
        tests(
            "ProjectTests", in: "Integration", on: ["FobLinux", "FobTestSupport", "FobText", "FobUnicode"]),
        tests(
            "FobTransferTests", in: "Integration",
            on: [
                "FobAccounts", "FobCrypto", "FobImages", "FobLinux", "FobOTP", "FobTestSupport", "FobText",
                "FobTransfer", "FobUnicode", "FobVault",
            ], running: ["fob-scan"]),

        tests(
            "ScenarioTests", in: "Scenarios", on: ["FobLinux", "FobTestSupport", "FobUnicode"],
            running: programs),
    ],
    cxxLanguageStandard: .cxx17
)

// It links only with libFuzzer, as `make fuzz` builds it.
if Context.environment["FOB_FUZZ"] != nil {
    package.targets.append(
        program(
            "fuzz", at: "Fuzz",
            on: [
                "FobAccounts", "FobAuth0", "FobBroker", "FobCTAP", "FobCrypto", "FobExtension", "FobHardware",
                "FobLinux", "FobOTP", "FobPasskeys", "FobSession", "FobText", "FobTransfer", "FobVault",
                "FobWebAuthn",
            ]))
}
