"""LaTeX as plain text, for where no formula can be set. Portable."""

import re
from functools import lru_cache

_SIGNS = {
    "beta": "β", "alpha": "α", "kappa": "κ", "pi": "π", "cdot": "·", "times": "×", "approx": "≈", "ge": "≥",
    "geq": "≥", "le": "≤", "leq": "≤", "ne": "≠", "neq": "≠", "to": "→", "sqrt": "√", "sum": "Σ", "infty": "∞",
    "ldots": "…", "dots": "…", "left": "", "right": "", "mathrm": "", "text": "", "operatorname": "", "quad": " ",
    "lt": "<", "gt": ">", "pm": "±", "mid": "|", "displaystyle": "", "mathbf": "", "qquad": " ",
}  # fmt: skip
_INNERMOST = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}|(\\sqrt|[\^_])\{([^{}]*)\}")


def _side(text: str) -> str:
    return text if re.fullmatch(r"\\?[\w.,]+", text) else f"({text})"


@lru_cache(maxsize=1024)
def as_plain(latex: str) -> str:
    latex = re.sub(r"\\(?:mathrm|text)\{([^{}]*)\}", r"\1", latex.replace("{,}", ","))
    latex = re.sub(r"(\\[dt]?frac) ?(\d) ?(\d)", r"\1{\2}{\3}", latex)
    while _INNERMOST.search(latex):
        latex = _INNERMOST.sub(
            lambda m: m[3] + _side(m[4]) if m[3] else f"{_side(m[1])}/{_side(m[2])}", latex
        )
    latex = re.sub(r"\\([A-Za-z]+)", lambda command: _SIGNS.get(command[1], command[1]), latex)
    return re.sub(r"\\[,; ]", " ", latex).replace("\\", "").replace("{", "").replace("}", "").strip()
