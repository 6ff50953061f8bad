"""A report's table as LaTeX, for the booktabs package."""

from .blocks import Table

_LONG_CELL = 30
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    # Right after a line break, these would be read as its options.
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | dict.fromkeys([*range(32), 127], " ")
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",
        "–": "--",
        "−": "$-$",
    }
)


def latex(table: Table, label: str, *, simulated: bool) -> str:
    head, *body = rows = [list(table.columns), *table.cells]
    longest = [max(map(len, column[1:]), default=0) for column in zip(*rows, strict=True)]
    wrapped = rf"p{{{0.5 / max(1, sum(n > _LONG_CELL for n in longest)):.2f}\linewidth}}"
    alignments = [
        "r" if numeric else wrapped if length > _LONG_CELL else "l"
        for numeric, length in zip(table.is_numeric, longest, strict=True)
    ]
    caption = table.caption + " Simulated data." * simulated
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{caption.translate(_ESCAPES)}}}",
        rf"\label{{tab:{label}}}",
        rf"\begin{{tabular}}{{{''.join(alignments)}}}",
        r"\toprule",
        _line(head),
        r"\midrule",
        *map(_line, body),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _line(cells: list[str]) -> str:
    return " & ".join(cell.translate(_ESCAPES) for cell in cells) + r" \\"
