"""Accounts, pictures and videos for the window to work on."""

import base64
import hashlib
import hmac
import itertools
import time


def secret(name):
    return base64.b32encode(hashlib.sha1(name.encode()).digest()).decode()


def link(issuer, name="me", more="", kind="totp"):
    return f"otpauth://{kind}/{issuer}:{name}?secret={secret(issuer)}{more}".replace(" ", "%20")


def steady(issuer, name="me"):
    """An account whose code does not change while a test runs."""
    return link(issuer, name, "&period=999999999")


def lucky(issuer, is_wanted, period=999999999):
    """An account whose present code is one that is wanted, and that code."""
    step = (int(time.time()) // period).to_bytes(8, "big")
    for number in itertools.count():
        key = number.to_bytes(20, "big")
        digest = hmac.digest(key, step, "sha1")
        code = f"{int.from_bytes(digest[digest[19] & 15 :][:4], 'big') % 2**31 % 10**6:06}"
        if is_wanted(code):
            return f"otpauth://totp/{issuer}:you?secret={base64.b32encode(key).decode()}&period={period}", code


def qr_picture(desktop, text, name="code.png"):
    desktop.run("qrencode", "--size=5", "--output", desktop.folder / name, stdin=text)
    return desktop.folder / name


def video(desktop, *texts):
    """A video file that shows each text's QR code for two seconds."""
    for number, text in enumerate(texts):
        picture = qr_picture(desktop, text)
        desktop.run(
            "convert",
            picture,
            "-background",
            "gray80",
            "-gravity",
            "center",
            "-extent",
            "642x480",
            desktop.folder / f"{number}.jpg",
        )
    pipeline = f"multifilesrc location={desktop.folder}/%d.jpg caps=image/jpeg,framerate=1/2 ! jpegdec ! videoconvert ! videorate"
    pipeline += (
        f" ! video/x-raw,format=I420,framerate=5/1 ! jpegenc ! avimux ! filesink location={desktop.folder}/video.avi"
    )
    desktop.run("gst-launch-1.0", *pipeline.split())
    return str(desktop.folder / "video.avi")
