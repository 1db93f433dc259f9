"""Puts a simulated key behind real libfido2: as a USB HID device by umockdev, or as a card on pcscd's NFC pad."""

import contextlib
import itertools
import os
import select
import socket
import tempfile
import threading
import tty

DESCRIPTOR = bytes.fromhex("06D0F1 0901 A101 0920 1500 26FF00 7508 9540 8102 0921 1500 26FF00 7508 9540 9102 C0")
DEVICE = """P: /devices/key{number}/hidraw/hidraw{number}
N: hidraw{number}
E: DEVNAME=/dev/hidraw{number}
E: SUBSYSTEM=hidraw
A: dev=240:{number}
L: device=../../../key{number}

P: /devices/key{number}
E: SUBSYSTEM=hid
E: HID_ID=0003:{ids}
E: HID_NAME={name}
E: HID_UNIQ={number}
H: report_descriptor={descriptor}
"""
NUMBERS = itertools.count(10)


class HIDRaw:
    """A FIDO device file, and the key's end of it."""

    def __init__(self, bed, name, ids):
        self.bed = bed
        self.number = next(NUMBERS)
        self.node = f"/dev/hidraw{self.number}"
        size = len(DESCRIPTOR).to_bytes(4, "little")
        bed.add_from_string(DEVICE.format(number=self.number, name=name, ids=ids, descriptor=DESCRIPTOR.hex().upper()))
        self.master = bed.get_dev_fd(self.node)
        tty.setraw(self.master)
        self.held = os.open(self.node, os.O_RDWR | os.O_NOCTTY)
        # libfido2 sees the device as a key only once it has this descriptor.
        with tempfile.NamedTemporaryFile("w") as answers:
            descriptor = (size + DESCRIPTOR).ljust(4100, b"\0")
            answers.write(f"HIDIOCGRDESCSIZE 0 {size.hex().upper()}\nHIDIOCGRDESC 0 {descriptor.hex().upper()}\n")
            answers.flush()
            bed.load_ioctl(self.node, answers.name)
        bed.uevent(f"/sys/devices/key{self.number}/hidraw/hidraw{self.number}", "add")

    def unplug(self):
        self.bed.remove_device(f"/sys/devices/key{self.number}/hidraw/hidraw{self.number}")

    def report(self):
        data = b""
        while len(data) < 65:
            data += os.read(self.master, 65 - len(data))
        return data[1:]


class Relay:
    """Stands in for fob-relay, with umockdev in place of uhid. The device exists while Fob is connected."""

    def __init__(self, bed, path):
        self.bed = bed
        self.device = None
        self.link = None
        self.report_count = 0
        self.listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.listener.bind(path)
        self.listener.listen()
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        while True:
            with self.listener.accept()[0] as link:
                self.link = link
                device = self.device = HIDRaw(self.bed, "Fob Virtual Key", "00001209:00000001")
                with contextlib.suppress(OSError):
                    self.pass_reports(link, device)
                device.unplug()
                self.device = None

    def report_closed(self):
        """Cancels, as fob-relay does when the last program closes the device. This stand-in cannot see that happen."""
        self.link.send(b"\xff\xff\xff\xff\x91".ljust(64, b"\0"))

    def pass_reports(self, link, device):
        while True:
            if link not in select.select([link, device.master], [], [])[0]:
                self.report_count += 1
                link.send(device.report())
            elif report := link.recv(64):
                os.write(device.master, report)
            else:
                return


class USB(HIDRaw):
    def __init__(self, bed, key):
        self.key = key
        self.channels = itertools.count(1)
        key.power_on()
        super().__init__(bed, "Simulated Key", "00001050:00000407")
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        with contextlib.suppress(OSError):
            while report := self.report():
                channel = report[:4]
                command = report[4] & 0x7F
                size = int.from_bytes(report[5:7], "big")
                body = report[7:]
                while len(body) < size:
                    body += self.report()[5:]
                if command == 0x11:
                    self.key.canceled.set()
                else:
                    self.key.canceled.clear()
                    threading.Thread(target=self.answer, args=[channel, command, body[:size]], daemon=True).start()

    @contextlib.contextmanager
    def keeping_alive(self, channel):
        """Firefox cancels a request only when a keep-alive wakes it."""

        def send():
            while not done.wait(0.1):
                os.write(self.master, (channel + b"\xbb\0\1\2").ljust(64, b"\0"))

        done = threading.Event()
        (sender := threading.Thread(target=send, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            sender.join()

    def answer(self, channel, command, body):
        if command == 6:
            reply = body + next(self.channels).to_bytes(4, "big") + bytes([2, 1, 0, 0, 4 * self.key.ctap2])
        else:
            with self.keeping_alive(channel):
                reply = self.key.ctap(body) if command == 0x10 else self.key.u2f(body[1], body[2], body[7:-2])
        reports = [channel + bytes([0x80 | command]) + len(reply).to_bytes(2, "big") + reply[:57]]
        reports += [
            channel + bytes([n]) + reply[start : start + 59] for n, start in enumerate(range(57, len(reply), 59))
        ]
        os.write(self.master, b"".join(report.ljust(64, b"\0") for report in reports))


class Contactless:
    atr = bytes.fromhex("3B8D80018073C021C057597562694B6579F9")

    def __init__(self, key):
        self.key = key
        self.power_off()

    def power_off(self):
        self.is_selected = False
        self.chain = b""
        self.rest = b""

    def transmit(self, apdu):
        body = apdu[5 : 5 + apdu[4]] if len(apdu) > 5 else b""
        if apdu[1] == 0xA4:
            self.is_selected = body == bytes.fromhex("A0000006472F0001")
            return b"U2F_V2\x90\0" if self.is_selected else b"\x6a\x82"
        if not self.is_selected or apdu[1] == 0x10 and not self.key.ctap2:
            return b"\x6d\0"
        if apdu[1] != 0xC0:
            self.chain += body
            if apdu[0] & 0x10:
                return b"\x90\0"
            message = self.chain
            self.chain = b""
            self.rest = (
                self.key.ctap(message) + b"\x90\0" if apdu[1] == 0x10 else self.key.u2f(apdu[1], apdu[2], message)
            )
        if len(self.rest) <= 202:
            return self.rest
        reply = self.rest[:200]
        self.rest = self.rest[200:]
        return reply + b"\x61\0"
