"""Makes otpclient-cli export a database whose password is "test": drive_otpclient.py DATABASE FOLDER

It prints the formats that it asks for.
"""

import os
import pty
import re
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

# From version 4 there are other options, and the formats differ from one version to the next.
usage = subprocess.run(["otpclient-cli", "--help"], capture_output=True, text=True).stdout
if "freeotpplus_plain" in usage:
    verb = "--export"
    folder_option = "--output-dir"
    kinds = sorted(set(re.findall(r"\w+_(?:plain|encrypted)", usage)))
else:
    verb = "export"
    folder_option = "-d"
    # Version 3.1 swaps the names of its two andOTP exports, so this asks for the plain one. It cuts the encrypted one
    # short if a name is not ASCII, as the sample's is not.
    kinds = ["andotp_encrypted", "freeotpplus", "aegis"]
print(*kinds, flush=True)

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
