"""Compares the simulated card with recordings of real keys, and prints the match count: replay.py TRANSCRIPTS"""

import json
import sys

from card import OATH, Card

count = 0
for transcript in json.load(open(sys.argv[1])):
    exchanges = [(bytes.fromhex(pair["send"]), bytes.fromhex(pair["reply"])) for pair in transcript["exchanges"]]
    sent = [command[:2].hex() for command, _ in exchanges]
    # Only these recordings show the key's whole state. The others start with accounts whose secrets are unknown.
    if not ({"0004", "0003"} & set(sent) or sent == ["0001"]):
        continue
    selects = [reply for command, reply in exchanges if command[1:3] == b"\xa4\x04"]
    card = Card(version=tuple(selects[0][2:5]) if selects else (5, 2, 4))
    card.select(OATH)
    card.touch_timeout = 0
    for command, reply in exchanges:
        if command[1:3] == b"\xa4\x04":
            # The card is given the real key's random values. A real key also accepts a longer ID for the applet.
            card.salt = reply[7:15]
            card.random = lambda size, reply=reply: reply[17:25]
            command = command[:4] + bytes([len(OATH)]) + OATH
        card.touched.set()
        answer = card.transmit(command)
        assert answer == reply, f"{transcript['what']}: {command.hex()} gave {answer.hex()}, not {reply.hex()}"
        count += 1
print(count)
