"""Line coverage by folder, from `llvm-cov export -summary-only` on standard input. It fails below a floor."""

import json
import sys

FLOORS = {
    "Base": 85,
    "Vault": 85,
    "Features": 85,
    "Desktop/FobAppModels": 85,
    "Features/Auth0/FobAuth0": 80,
    "Features/Auth0/FobAuth0Screens": 80,
}


def main() -> None:
    files = json.load(sys.stdin)["data"][0]["files"]
    is_met = True
    for folder, floor in FLOORS.items():
        lines = [file["summary"]["lines"] for file in files if f"/Sources/{folder}/" in file["filename"]]
        percent = 100 * sum(part["covered"] for part in lines) / sum(part["count"] for part in lines)
        print(f"{percent:5.1f}%  {folder}, where the floor is {floor}%")
        is_met &= percent >= floor
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
