"""Makes otpclient-cli export a database whose password is "test": drive_otpclient.py DATABASE FOLDER"""

import os
import pty
import subprocess
import sys
import termios
import time
from pathlib import Path

database = sys.argv[1]
folder = Path(sys.argv[2])
(folder / "config").mkdir(parents=True)
(folder / "config/otpclient.cfg").write_text(f"[config]\ndb_path={database}\ndisable_secret_service=true\n")
os.environ |= {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder / "config"), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

# Version 4 has other options, and other names for the formats.
usage = subprocess.run(["otpclient-cli", "--help"], capture_output=True, text=True).stdout
if "freeotpplus_plain" in usage:
    verb = "--export"
    folder_option = "--output-dir"
    kinds = ["andotp_plain", "andotp_encrypted", "freeotpplus_plain", "aegis_plain"]
else:
    verb = "export"
    folder_option = "-d"
    kinds = ["andotp_plain", "andotp_encrypted", "freeotpplus", "aegis"]

for kind in kinds:
    child, terminal = pty.fork()
    if child == 0:
        os.execvp("otpclient-cli", ["otpclient-cli", verb, "-t", kind, folder_option, str(folder)])
    output = b""
    try:
        while text := os.read(terminal, 1024):
            output += text
            # It asks whether the limit on locked memory will do.
            if output.endswith(b"(Y/N)? "):
                os.write(terminal, b"Y\n")
                output = b""
            if output.endswith(b": ") and b"assword" in output:
                # otpclient-cli discards whatever is typed before it has turned the echo off.
                while termios.tcgetattr(terminal)[3] & termios.ECHO:
                    time.sleep(0.01)
                os.write(terminal, b"test\n")
                output = b""
    except OSError:
        pass
    os.waitpid(child, 0)
