"""Holds the simulated card to recordings of real keys: replay.py TRANSCRIPTS. Prints how many exchanges matched."""

import json
import sys

from card import OATH, Card

count = 0
for transcript in json.load(open(sys.argv[1])):
    exchanges = [(bytes.fromhex(pair["send"]), bytes.fromhex(pair["reply"])) for pair in transcript["exchanges"]]
    sent = [command[:2].hex() for command, _ in exchanges]
    # Only these say all that the key held. The others begin with accounts whose secrets nobody knows.
    if not ({"0004", "0003"} & set(sent) or sent == ["0001"]):
        continue
    selects = [reply for command, reply in exchanges if command[1:3] == b"\xa4\x04"]
    card = Card(version=tuple(selects[0][2:5]) if selects else (5, 2, 4))
    card.select(OATH)
    card.touch_patience = 0
    for command, reply in exchanges:
        if command[1:3] == b"\xa4\x04":
            # What a real key drew at random, and the longer name by which it also knows the applet.
            card.salt, card.random = reply[7:15], lambda size, reply=reply: reply[17:25]
            command = command[:4] + bytes([len(OATH)]) + OATH
        card.touched.set()
        answer = card.transmit(command)
        assert answer == reply, f"{transcript['what']}: {command.hex()} gave {answer.hex()}, not {reply.hex()}"
        count += 1
print(count)
