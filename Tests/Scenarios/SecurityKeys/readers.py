"""A real pcscd whose only readers are simulated ones, which can be plugged in and pulled out."""

import contextlib
import itertools
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

PLIST = """<plist version="1.0"><dict>
<key>CFBundleExecutable</key><string>driver.so</string>
<key>CFBundleName</key><string>Simulated</string>
<key>ifdVendorID</key><array><string>0x1050</string><string>0x072F</string></array>
<key>ifdProductID</key><array><string>0x0407</string><string>0x0407</string></array>
<key>ifdFriendlyName</key><array><string>Yubico YubiKey OTP+FIDO+CCID</string><string>Contactless Pad</string></array>
</dict></plist>""".replace("><", ">\n<")


def isolate():
    """Runs this program again where it has its own /run, drivers and processes, so that no real key is in reach."""
    if os.getpid() != 1:
        namespaces = "unshare --user --map-root-user --mount --pid --fork --kill-child --mount-proc".split()
        os.execvp("unshare", [*namespaces, "umockdev-wrapper", sys.executable, "-B", *sys.argv])
    os.environ.pop("PCSCLITE_CSOCK_NAME", None)
    for folder in ["/run", "/usr/lib/pcsc/drivers"]:
        subprocess.run(["mount", "-t", "tmpfs", "none", folder], check=True)


class Reader:
    """A simulated reader, whose card can be changed at any time, as on an NFC pad."""

    def __init__(self, number, card):
        self.card = card
        self.links = []
        self.path = ""
        self.server = socket.create_server(f"/run/card-{number:03}", family=socket.AF_UNIX)
        threading.Thread(target=self.serve, daemon=True).start()

    def disconnect(self):
        for link in self.links:
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def serve(self):
        with contextlib.suppress(OSError):
            while True:
                self.links.append(self.server.accept()[0])
                threading.Thread(target=self.relay, args=[self.links[-1]], daemon=True).start()

    def relay(self, link):
        with contextlib.suppress(OSError):
            while size := link.recv(2, socket.MSG_WAITALL):
                message = link.recv(int.from_bytes(size, "big"), socket.MSG_WAITALL)
                card = self.card
                if card and message == b"\0":
                    card.power_off()
                reply = b"" if not card else card.atr if len(message) == 1 else card.transmit(message)
                link.sendall(len(reply).to_bytes(2, "big") + reply)


class Readers:
    def __init__(self):
        import gi

        gi.require_version("UMockdev", "1.0")
        from gi.repository import UMockdev

        self.bed = UMockdev.Testbed.new()
        self.numbers = itertools.count(2)
        self.daemon = None
        contents = Path("/usr/lib/pcsc/drivers/simulated.bundle/Contents")
        (contents / "Linux").mkdir(parents=True)
        (contents / "Info.plist").write_text(PLIST)
        source = Path(__file__).with_name("driver.c")
        subprocess.run(
            ["gcc", "-shared", "-fPIC", "-I/usr/include/PCSC", "-o", contents / "Linux/driver.so", source], check=True
        )
        Path("/run/no-readers").mkdir()
        self.start()

    def start(self):
        command = ["/usr/sbin/pcscd", "--foreground", "--config", "/run/no-readers"]
        # From version 2, pcscd asks polkit, which does not run here.
        if "--disable-polkit" in subprocess.getoutput("/usr/sbin/pcscd --help"):
            command.append("--disable-polkit")
        self.daemon = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        self.wait(lambda: self.cards() is not None)

    def stop(self):
        self.daemon.kill()
        self.daemon.wait()
        for file in Path("/run/pcscd").iterdir():
            file.unlink()

    def plug(self, card, is_pad=False):
        number = next(self.numbers)
        before = self.cards() or 0
        reader = Reader(number, card)
        ids = ["idVendor", "072f" if is_pad else "1050", "idProduct", "0407"]
        device = self.bed.add_device(
            "usb", f"1-{number}", None, ids, ["DEVTYPE", "usb_device", "DEVNAME", f"/dev/bus/usb/001/{number:03}"]
        )
        reader.path = self.bed.add_device(
            "usb", f"1-{number}:1.0", device, [*ids, "bInterfaceNumber", "00"], ["DEVTYPE", "usb_interface"]
        )
        self.wait(lambda: self.cards() == before + bool(card))
        return reader

    def unplug(self, reader):
        before = self.cards()
        reader.disconnect()
        self.bed.uevent(reader.path, "remove")
        self.bed.remove_device(reader.path)
        self.wait(lambda: self.cards() == before - 1)

    def tap(self, pad, card):
        """Puts a card on a pad. None takes the card off."""
        before = self.cards()
        pad.card = card
        self.wait(lambda: self.cards() == before + (1 if card else -1))

    @staticmethod
    def cards():
        """The number of cards that pcscd sees, or None if it does not answer."""
        from smartcard import scard

        status, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_SYSTEM)
        if status:
            return None
        # pyscard asks for the size and then the names, and returns garbage if a reader arrives in between.
        while (listing := scard.SCardListReaders(context, []))[0] == scard.SCARD_E_INSUFFICIENT_BUFFER:
            pass
        names = [] if listing[0] else listing[1]
        states = scard.SCardGetStatusChange(context, 0, [(name, 0) for name in names])[1] if names else []
        scard.SCardReleaseContext(context)
        return sum(bool(state[1] & scard.SCARD_STATE_PRESENT) for state in states)

    @staticmethod
    def wait(condition):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline, "pcscd did not notice"
            time.sleep(0.05)
