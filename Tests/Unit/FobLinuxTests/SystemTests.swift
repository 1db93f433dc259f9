import FobLinux
import FobOTP
import FobTestSupport
import FobText
import Foundation
import Testing

struct SystemTests {
    let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    @Test func replacingFollowsALinkAndMakesThePrivateFile() throws {
        let target = try scratch.file("target", "old")
        let link = scratch.path / "link"
        symlink(target.description, link.description)
        try link.replace(with: Array("new".utf8))
        #expect(try target.text() == "new")
        #expect(target.permissions == 0o600)
        #expect(link.resolved == target.resolved)
    }

    @Test func aFailedCheckLeavesTheOldFileAndNoTemporaryFile() throws {
        let file = try scratch.file("file", "old")
        #expect(throws: Failure("no")) { try file.replace(with: [1]) { _ in throw Failure("no") } }
        #expect(try scratch.path.files() == [file])
        #expect(try file.text() == "old")
    }

    @Test func aDanglingLinkIsNotAbsent() {
        symlink("/nonexistent", (scratch.path / "link").description)
        #expect(!(scratch.path / "link").isAbsent)
        #expect((scratch.path / "other").isAbsent)
    }

    @Test(arguments: [0, 1, 2, 5000]) func aFileOrPipeIsReadWholeUpToTheLimit(size: Int) throws {
        let bytes = (0..<size).map { UInt8($0 % 251) }
        func pipe() throws -> FileDescriptor {
            let (reader, writer) = try FileDescriptor.pipe()
            try writer.write(bytes)
            return reader
        }
        for open in [pipe, { try FileDescriptor.memoryFile(holding: bytes) }] {
            #expect(try open().readAll(limit: size).revealBytes() == bytes)
            #expect(errorMessage { try open().readAll(limit: size - 1) }?.contains("larger than") == true)
        }
    }

    @Test func endlessInputIsRefused() {
        #expect(
            errorMessage { try Path("/dev/zero").open().readAll(limit: 1 << 16) }?.contains(
                "larger than 64 KiB")
                == true)
        #expect(
            errorMessage { try Subprocess("yes").output(limit: 100) }?.contains("more than 100 bytes") == true
        )
    }

    @Test func detachingCollectsNoChildOfTheHostProgram() throws {
        let hostsChild = try ChildProcess(["sh", "-c", "exit 7"])
        try eventually("the child to end") { try Path("/proc/\(hostsChild.id)/stat").text().contains(") Z ") }
        try Subprocess("true").detach(input: "")
        #expect(try hostsChild.wait().status == 7)
    }

    @Test func aHeldLockAndAHungProgramAreGivenUpOn() throws {
        let lock = scratch.path / "lock"
        try lock.withLock {
            #expect(errorMessage { try lock.withLock(timeout: 0.05) {} }?.contains("too long") == true)
        }
        #expect(
            errorMessage { try Subprocess("sleep", "60").run(timeout: 0.05) }
                == "sleep did not answer in time.")
    }
}
