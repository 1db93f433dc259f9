// swift-tools-version: 6.3
import PackageDescription

func library(_ name: String, pkgConfig: String?, debian: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([debian])])
}

func module(_ name: String, in layer: String, on dependencies: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: dependencies, path: "Sources/\(layer)/\(name)")
}

func tests(_ name: String, on dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: "\(name)Tests", dependencies: dependencies + ["TestSupport"])
}

let package = Package(
    name: "Fob",
    products: [
        .library(name: "FobOTP", targets: ["FobOTP"]),
        .executable(name: "fob", targets: ["fob"]),
    ],
    targets: [
        library("COpenSSL", pkgConfig: "libcrypto", debian: "libssl-dev"),
        library("CSodium", pkgConfig: "libsodium", debian: "libsodium-dev"),
        // Its pkg-config file has a flag that SwiftPM warns about, and nothing that is needed.
        library("CUtf8proc", pkgConfig: nil, debian: "libutf8proc-dev"),
        module("CLinux", in: "System", on: []),

        module("FobOTP", in: "Core", on: ["COpenSSL"]),
        module("FobSupport", in: "Core", on: ["FobOTP", "CLinux", "CUtf8proc"]),
        module("FobVault", in: "Core", on: ["FobSupport", "CSodium"]),
        module("FobSession", in: "Core", on: ["FobVault"]),

        module("FobClipboard", in: "Features", on: ["FobSupport"]),
        module("FobTransfer", in: "Features", on: ["FobSession"]),

        module("FobCodeScreen", in: "Screens", on: ["FobSession"]),

        module("FobCommandLine", in: "Widgets", on: ["FobSupport"]),
        module("FobTerminal", in: "Widgets", on: ["FobCodeScreen"]),

        module(
            "FobCommands", in: "Apps", on: ["FobCommandLine", "FobTerminal", "FobClipboard", "FobTransfer"]),
        .executableTarget(name: "fob", dependencies: ["FobCommands"], path: "Sources/Apps/fob"),

        .target(name: "TestSupport", dependencies: ["FobSession"], path: "Tests/TestSupport"),
        tests("FobOTP", on: ["FobOTP"]),
        tests("FobSupport", on: ["FobSupport"]),
        tests("FobVault", on: ["FobVault"]),
        tests("FobSession", on: ["FobSession"]),
        tests("FobTerminal", on: ["FobTerminal"]),
        tests("FobCommand", on: ["fob"]),
    ]
)
