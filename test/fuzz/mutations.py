"""Seeded mistakes in the OpenCL that Cuclid wrote for a generated program."""

import random
import re
from collections.abc import Callable

SWAPS = {"+": "-", "-": "+", "*": "+", "^": "|", "|": "&", "&": "|", "<": "<=", ">=": ">", "==": "!=", ">>": "<<"}
ASSIGNMENTS = {"+=": "-=", "-=": "+=", "^=": "|=", "&&": "||", "||": "&&"}

Edit = tuple[str, Callable[[re.Match[str]], str]]
KINDS: dict[str, list[Edit]] = {
    "operator": [(r"(?<= )(?:[-+^]=|&&|\|\||>=|==|>>|[-+*^|&<])(?= )", lambda m: (SWAPS | ASSIGNMENTS)[m[0]])],
    "constant": [(r"(?<![\w.\[])\d+(?=u?\b)(?![.x\]])", lambda m: str(int(m[0]) + 1))],
    "index": [(r"(?<=[\w)])\[([^][]+)\](?! = \{)", lambda m: f"[({m[1]}) ^ 1]")],
    "vote": [
        # Half a warp, and the whole block, in place of the warp.
        (r"(cuclid_(?:ballot|any|all)_sync\(&?warp, [^,]+, )([^,]+),", lambda m: f"{m[1]}({m[2]}) & HALF_WARP,"),
        (r"cuclid_any\((&?warp), ([^,]+), ", lambda m: f"cuclid_block_any({m[1]}, ({m[2]}) && "),
        # Lanes that are not in the branch take part.
        (r"(cuclid_(?:ballot|any|all|activemask)\(&?warp, )(?!true)[^,()]+", lambda m: f"{m[1]}true"),
    ],
}
HALF_WARP = "(cuclid_thread_rank() & 16 ? 0xffff0000u : 0xffffu)"


def mutate(text: str, seed: int) -> tuple[str, str]:
    """Makes one change in the functions of program `seed`. Returns the new text, and the kind of change."""
    chooser = random.Random(seed)
    bodies = [
        m.span(1)
        for m in re.finditer(rf"^\w[^;{{}}]*?\bs{seed}_\w+\([^;{{]*\{{\n(.*?)^\}}", text, re.MULTILINE | re.DOTALL)
    ]
    found = {
        kind: [
            (match, edit)
            for pattern, edit in edits
            for start, end in bodies
            for match in re.compile(pattern).finditer(text, start, end)
            if not is_declaration(text, match.start())
        ]
        for kind, edits in KINDS.items()
    }
    # Fewer programs have votes than have the rest.
    kind = "vote" if found["vote"] and chooser.random() < 0.5 else chooser.choice(["operator", "constant", "index"])
    match, edit = chooser.choice(found[kind])
    return text[: match.start()] + edit(match).replace("HALF_WARP", HALF_WARP) + text[match.end() :], kind


def is_declaration(text: str, position: int) -> bool:
    """Whether a change here would be to a comment, a label, or the size of an array."""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return bool(
        re.search(r'//|"|^\s*case |^\s*(const |volatile |__\w+ )*\w+ (\*(const )?)?\w+(\[\w*\]?)*( __attr.*)?$', line)
    )
