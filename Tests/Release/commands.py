"""Prints the commands, options, variables and exit statuses in the manual, one to a line: commands.py FOB"""

import re
import subprocess
import sys

roff = subprocess.run([sys.argv[1], "manual"], check=True, stdout=subprocess.PIPE, text=True).stdout
heading = ""
for line in roff.replace("\\&", "").replace("\\-", "-").replace("\\(ti", "~").splitlines():
    if line.startswith(".SH "):
        heading = line[4:].lower()
    elif command := re.match(r"\.SS (fob( [a-z][a-z0-9-]*)*)", line):
        heading = command[1]
        print(heading)
    elif term := re.fullmatch(r"\\fB(.*)\\fR", line):
        # Whether an option takes a value is promised, but the value's name is not.
        print(f"{heading}: " + re.sub(r"(--\S+) .*", r"\1 VALUE", term[1]))
