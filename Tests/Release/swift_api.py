"""Prints the public Swift API of the built libraries, one promise to a line: swift_api.py BUILD_FOLDER"""

import json
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))

from symbol_graphs import extract, libraries  # noqa: E402


def symbol_graphs(build, module):
    with tempfile.TemporaryDirectory() as folder:
        # A promise is about what `import module` gives, so a declaration may move to a library that it re-exports.
        extract(build, module, Path(folder), with_reexports=True)
        return [json.loads(path.read_text()) for path in Path(folder).iterdir()]


def promises(graph):
    symbols = {symbol["identifier"]["precise"]: symbol for symbol in graph["symbols"]}
    names = {key: ".".join(symbol["pathComponents"]) for key, symbol in symbols.items()}

    def related(kind, end, key):
        other = "source" if end == "target" else "target"
        return [link[other] for link in graph["relationships"] if (link["kind"], link[end]) == (kind, key)]

    for key, symbol in symbols.items():
        declaration = "".join(fragment["spelling"] for fragment in symbol["declarationFragments"])
        yield f"{names[key]}: {declaration}"
        # These two lists must not grow, because one more item breaks a conformance or a switch.
        if symbol["kind"]["identifier"] == "swift.protocol":
            required = related("requirementOf", "target", key)
            without_default = [item for item in required if not related("defaultImplementationOf", "target", item)]
            yield f"{names[key]} requires only {', '.join(sorted(names[item] for item in without_default))}"
        if symbol["kind"]["identifier"] == "swift.enum" and "@nonexhaustive" not in declaration:
            members = [symbols[item] for item in related("memberOf", "target", key)]
            cases = [item["pathComponents"][-1] for item in members if item["kind"]["identifier"] == "swift.enum.case"]
            yield f"{names[key]} has only the cases {', '.join(sorted(cases))}"
    for link in graph["relationships"]:
        if link["kind"] == "conformsTo" and link["source"] in names:
            protocol = names.get(link["target"]) or link["targetFallback"]
            # The compiler adds these by itself, and differently from one version to the next.
            if protocol not in ["Swift.SendableMetatype", "Swift.Copyable", "Swift.Escapable", "Swift.BitwiseCopyable"]:
                yield f"{names[link['source']]} conforms to {protocol}"


if __name__ == "__main__":
    build = Path(sys.argv[1]).resolve()
    lines = {
        f"{name}.{line}" for name in libraries() for graph in symbol_graphs(build, name) for line in promises(graph)
    }
    print("\n".join(sorted(lines)))
