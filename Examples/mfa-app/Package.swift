// swift-tools-version: 6.3
import PackageDescription

// Outside this repository, depend on Fob by its git URL.
let package = Package(
    name: "MFAApp",
    dependencies: [.package(name: "Fob", path: "../..")],
    targets: [
        .systemLibrary(name: "Gtk", path: "Gtk", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
        .executableTarget(
            name: "mfa-app",
            dependencies: [
                "Gtk", .product(name: "FobAuth0", package: "Fob"),
                .product(name: "FobAuth0UI", package: "Fob"),
            ], path: "App"),
    ]
)
