// swift-tools-version: 6.3
import PackageDescription

func library(_ name: String, pkgConfig: String?, debian: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([debian])])
}

func module(
    _ name: String, in layer: String, on dependencies: [Target.Dependency], flags: [String] = [],
    script: String? = nil
)
    -> Target
{
    .target(
        name: name, dependencies: dependencies, path: "Sources/\(layer)/\(name)",
        resources: script.map { [.embedInCode($0)] },
        swiftSettings: flags.isEmpty ? nil : [.unsafeFlags(flags)])
}

/// The scan's vector code: one folder, which links let SwiftPM build for each instruction set.
func kernel(_ variant: String = "", cpu: String? = nil) -> Target {
    var settings: [SwiftSetting] = [
        .unsafeFlags(["-Ounchecked", "-Xllvm", "-unroll-threshold=20000", "-disable-cmo"])
    ]
    #if arch(x86_64)
        if let cpu { settings += [.define(variant), .unsafeFlags(["-target-cpu", cpu])] }
    #endif
    return .target(
        name: "FobKernel\(variant)", dependencies: ["CFobLanes"], path: "Sources/Core/FobKernel\(variant)",
        swiftSettings: settings)
}

func program(_ name: String, on dependencies: [Target.Dependency]) -> Target {
    .executableTarget(name: name, dependencies: dependencies, path: "Sources/Apps/\(name)")
}

func tests(_ name: String, on dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: "\(name)Tests", dependencies: dependencies + ["FobTestSupport"])
}

let package = Package(
    name: "Fob",
    products: [
        .library(name: "FobOTP", targets: ["FobOTP"]),
        .library(name: "FobHardware", targets: ["FobHardware"]),
        .library(name: "FobBroker", targets: ["FobBroker"]),
        .library(name: "FobPasskeys", targets: ["FobPasskeys"]),
        .library(name: "FobWebView", targets: ["FobWebView"]),
        .library(name: "FobAuth0", targets: ["FobAuth0"]),
        .library(name: "FobAuth0Screens", targets: ["FobAuth0Screens"]),
        .library(name: "FobAuth0UI", targets: ["FobAuth0UI"]),
        .executable(name: "fob", targets: ["fob"]),
        .executable(name: "fob-transfer", targets: ["fob-transfer"]),
        .executable(name: "fob-agent", targets: ["fob-agent"]),
        .executable(name: "fob-keyring", targets: ["fob-keyring"]),
        .executable(name: "fob-scan", targets: ["fob-scan"]),
        .executable(name: "fob-icon", targets: ["fob-icon"]),
        .executable(name: "fob-camera", targets: ["fob-camera"]),
        .executable(name: "fob-clipboard", targets: ["fob-clipboard"]),
        .executable(name: "fob-portal", targets: ["fob-portal"]),
        .executable(name: "fob-launch", targets: ["fob-launch"]),
        .executable(name: "fob-passkey", targets: ["fob-passkey"]),
        .executable(name: "fob-browse", targets: ["fob-browse"]),
        .executable(name: "fob-auth0", targets: ["fob-auth0"]),
        .executable(name: "fob-extension", targets: ["fob-extension"]),
        .executable(name: "fob-app", targets: ["fob-app"]),
    ],
    targets: [
        library("CFobOpenSSL", pkgConfig: "libcrypto", debian: "libssl-dev"),
        library("CFobSodium", pkgConfig: "libsodium", debian: "libsodium-dev"),
        // Its pkg-config file has a flag that SwiftPM warns about, and nothing that is needed.
        library("CFobUtf8proc", pkgConfig: nil, debian: "libutf8proc-dev"),
        library("CFobArchive", pkgConfig: "libarchive", debian: "libarchive-dev"),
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
        .systemLibrary(name: "CFobLanes", path: "Sources/System/CFobLanes"),
        module("CFobLinux", in: "System", on: []),
        .target(
            name: "CFobPhoneNumber", path: "Sources/System/CFobPhoneNumber",
            linkerSettings: ["phonenumber", "protobuf"].map { .linkedLibrary($0) }),

        module("FobOTP", in: "Core", on: ["CFobOpenSSL"]),
        module("FobSupport", in: "Core", on: ["FobOTP", "CFobLinux", "CFobUtf8proc"]),
        module("FobSigning", in: "Core", on: ["FobSupport", "CFobOpenSSL"]),
        module("FobVault", in: "Core", on: ["FobSigning", "CFobSodium"]),
        module("FobSession", in: "Core", on: ["FobVault"]),
        module("FobPicture", in: "Core", on: ["FobSupport", "CFobPixbuf"]),
        module("FobHardware", in: "Core", on: ["FobOTP", "CFobPCSC"]),
        module("FobBroker", in: "Core", on: ["FobSupport"]),
        module("FobBus", in: "Core", on: ["FobSupport", "CFobSystemd"]),
        module("FobClipboardOwner", in: "Core", on: ["FobSupport", "CFobXCB"]),
        module("FobHTTP", in: "Core", on: ["FobSupport", "CFobCurl"]),
        module("FobHTTPServer", in: "Core", on: ["FobSupport", "CFobMicroHTTPD"]),
        kernel(), kernel("AVX2", cpu: "haswell"), kernel("AVX512", cpu: "skylake-avx512"),

        module("FobClipboard", in: "Features", on: ["FobVault"]),
        // Optimised in tests too, which scan millions of codes.
        module(
            "FobLucky", in: "Features", on: ["FobSession", "FobKernel", "FobKernelAVX2", "FobKernelAVX512"],
            flags: ["-O"]),
        module("FobQR", in: "Features", on: ["FobSupport", "CFobQREncode", "CFobPNG"]),
        // Optimised in tests too, which read millions of pixels.
        module(
            "FobScan", in: "Features", on: ["FobPicture", "FobBus", "CFobZBar", "CFobPixbuf", "CFobXCB"],
            flags: ["-O"]),
        module("FobCamera", in: "Features", on: ["FobSupport"]),
        module("FobKeys", in: "Features", on: ["FobSession", "FobHardware"]),
        module("FobGrants", in: "Features", on: ["FobSession", "FobBroker"]),
        module(
            "FobPasskeys", in: "Features",
            on: ["FobSession", "FobHardware", "FobHTTP", "CFobFido", "CFobPSL"],
            script: "Page/page.js"),
        module(
            "FobAuth0", in: "Features", on: ["FobHTTP", "FobHTTPServer", "FobSigning", "CFobPhoneNumber"]),
        module("FobAuth0Sandbox", in: "Features", on: ["FobHTTPServer", "FobSigning"]),
        module("FobExtension", in: "Features", on: ["FobSession"]),
        module("FobIcons", in: "Features", on: ["FobVault"]),
        module(
            "FobTransfer", in: "Features",
            on: ["FobSession", "CFobArchive", "CFobArgon2", "CFobExpat", "CFobGcrypt", "CFobSQLite"]),

        module("FobCodeScreen", in: "Screens", on: ["FobLucky", "FobKeys"]),
        module("FobAuth0Screens", in: "Screens", on: ["FobAuth0"]),
        module("FobTenants", in: "Screens", on: ["FobAuth0", "FobSession"]),
        module("FobShell", in: "Screens", on: ["FobCodeScreen", "FobClipboard"]),
        module(
            "FobAppScreens", in: "Screens",
            on: [
                "FobShell", "FobTransfer", "FobQR", "FobIcons", "FobCamera", "FobGrants", "FobPasskeys",
                "FobTenants", "FobAuth0Screens",
            ]),

        module("FobCommandLine", in: "Widgets", on: ["FobSupport"]),
        module("FobTerminal", in: "Widgets", on: ["FobCodeScreen"]),
        module("FobGTK", in: "Widgets", on: ["FobSupport", "CFobAdwaita"]),
        module("FobDialogs", in: "Widgets", on: ["FobGTK", "FobSession"]),
        module(
            "FobWebView", in: "Widgets", on: ["FobDialogs", "FobPasskeys", "CFobWebKit"], script: "bridge.js"),
        module(
            "FobAuth0UI", in: "Widgets",
            on: ["FobAuth0Screens", "FobDialogs", "FobPasskeys", "FobQR", "FobClipboardOwner"]),
        module("FobAppViews", in: "Widgets", on: ["FobAuth0UI", "FobAppScreens"]),

        module(
            "FobCommands", in: "Apps",
            on: ["FobCommandLine", "FobTerminal", "FobClipboard", "FobCamera", "FobGrants", "FobExtension"]),
        program("fob", on: ["FobCommands"]),
        program("fob-transfer", on: ["FobCommands", "FobTransfer", "FobQR"]),
        program("fob-agent", on: ["FobLucky", "FobClipboard", "FobBus"]),
        program("fob-keyring", on: ["FobSupport", "CFobSecret"]),
        program("fob-scan", on: ["FobScan"]),
        program("fob-icon", on: ["FobIcons", "FobPicture", "FobQR", "FobHTTP"]),
        program("fob-camera", on: ["FobCamera", "FobScan", "CFobGStreamer"]),
        program("fob-clipboard", on: ["FobClipboardOwner", "FobBus"]),
        program("fob-portal", on: ["FobBus"]),
        program("fob-launch", on: ["FobSupport", "CFobGIO"]),
        program("fob-passkey", on: ["FobCommands", "FobPasskeys"]),
        program("fob-browse", on: ["FobCommands", "FobWebView"]),
        program("fob-auth0", on: ["FobCommands", "FobTenants", "FobAuth0Sandbox", "FobPasskeys", "FobQR"]),
        program("fob-extension", on: ["FobCommands", "FobPasskeys"]),
        program("fob-app", on: ["FobAppViews"]),

        .executableTarget(
            name: "filter-benchmark", dependencies: ["FobCodeScreen"], path: "Benchmarks/Filter"),

        // These two have no package access, so they prove the public API.
        .executableTarget(
            name: "fetch-code-example", dependencies: ["FobBroker"], path: "Examples/fetch-code",
            packageAccess: false),
        .testTarget(
            name: "DocumentationTests",
            dependencies: ["FobOTP", "FobHardware", "FobBroker", "FobWebView", "FobAuth0UI"],
            packageAccess: false),

        .target(name: "FobTestSupport", dependencies: ["FobSession"], path: "Tests/FobTestSupport"),
        .executableTarget(
            name: "vault-search", dependencies: ["FobTestSupport", "CFobSodium"], path: "Tests/VaultSearch"),
        tests("FobOTP", on: ["FobOTP"]),
        tests("FobSupport", on: ["FobSupport"]),
        tests("FobVault", on: ["FobVault"]),
        tests("FobSession", on: ["FobSession", "vault-search"]),
        tests("FobHardware", on: ["FobHardware"]),
        tests("FobLucky", on: ["FobLucky"]),
        tests("FobGrants", on: ["FobGrants"]),
        tests("FobPasskeys", on: ["FobPasskeys"]),
        tests("FobAuth0", on: ["FobAuth0Screens", "FobPasskeys", "fob", "fob-auth0"]),
        tests("FobTerminal", on: ["FobTerminal"]),
        tests("FobTransfer", on: ["FobTransfer", "fob-scan"]),
        tests("FobApp", on: ["FobAppScreens", "fob", "fob-icon"]),
        tests(
            "FobCommand",
            on: [
                "FobLucky", "fob", "fob-transfer", "fob-scan", "fob-agent", "fob-keyring", "fob-icon",
                "fob-camera", "fob-launch", "fob-passkey", "fob-browse", "fob-auth0", "fob-extension",
                "fob-app", "fob-clipboard", "fob-portal",
                "fetch-code-example",
            ]),
    ],
    cxxLanguageStandard: .cxx17
)

// It links only with libFuzzer, as `make fuzz` builds it.
if Context.environment["FOB_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "fuzz",
            dependencies: ["FobTransfer", "FobPasskeys", "FobBroker", "FobExtension", "FobAuth0"],
            path: "Fuzz"))
}
