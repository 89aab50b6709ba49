"""Short cuts through Jinja's general ways to call and to escape, which would take a fifth of a page's time.

Templates are kept compiled, so a change to `Compiler` needs a new `EDITION`.
"""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import Environment
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import Call, Getattr, Template
from jinja2.runtime import Macro
from markupsafe import Markup, escape

EDITION = 4

_OF_SHEETS = ("pages/problems", "pages/solution", "pages/parts", "pages/fields", "lms/", "pieces", "shapes")

_needs_escaping = re.compile("[&<>\"']").search


def escaped(value: object) -> str:
    """Most of what a template prints is markup already, or has nothing to escape, and `escape` would copy it."""
    if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return escape(value)


def macro(environment: Environment, write: Callable[..., str], *details: Any) -> Callable[..., str]:
    """Jinja's own `Macro` is needed only to fill in arguments. It gives markup just if its template escapes."""
    usual = Macro(environment, write, *details)
    if usual.caller or usual.catch_kwargs or usual.catch_varargs:
        return usual
    count, kind = len(usual.arguments), Markup if details[-1] else str

    def call(*values: object, **named: object) -> str:
        if named or len(values) != count:
            return usual(*values, **named)
        return str.__new__(kind, write(*values))

    return call


class Compiler(CodeGenerator):
    def visit_Template(self, node: Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape, macro as Macro")

    def visit_Getattr(self, node: Getattr, frame: Frame) -> None:
        """In the templates that draw sheets, a dot means an attribute that is there, and never a dict's entry."""
        if not (self.name or "").startswith(_OF_SHEETS):
            super().visit_Getattr(node, frame)
            return
        self.write("(")
        self.visit(node.node, frame)
        self.write(f").{node.attr}")

    def visit_Call(self, node: Call, frame: Frame, forward_caller: bool = False) -> None:
        """Nothing that our templates call wants Jinja's context."""
        if forward_caller or node.kwargs or node.dyn_args or node.dyn_kwargs:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self.write("(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")
