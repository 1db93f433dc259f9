"""Makes otpclient-cli export a database whose password is "test": drive_otpclient.py DATABASE FOLDER"""

import os
import pty
import sys
import termios
import time
from pathlib import Path

database = sys.argv[1]
folder = Path(sys.argv[2])
(folder / "config").mkdir(parents=True)
(folder / "config/otpclient.cfg").write_text(f"[config]\ndb_path={database}\ndisable_secret_service=true\n")
os.environ |= {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder / "config"), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

for kind in ["andotp_plain", "andotp_encrypted", "freeotpplus", "aegis"]:
    child, terminal = pty.fork()
    if child == 0:
        os.execvp("otpclient-cli", ["otpclient-cli", "export", "-t", kind, "-d", str(folder)])
    output = b""
    try:
        while text := os.read(terminal, 1024):
            output += text
            if output.endswith(b": ") and b"assword" in output:
                # otpclient-cli discards whatever is typed before it has turned the echo off.
                while termios.tcgetattr(terminal)[3] & termios.ECHO:
                    time.sleep(0.01)
                os.write(terminal, b"test\n")
                output = b""
    except OSError:
        pass
    os.waitpid(child, 0)
