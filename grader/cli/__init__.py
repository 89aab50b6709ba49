"""The `grade` command. Each subcommand is a module here, imported only when it is run."""

import errno
import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from grader.cli import windows
from grader.errors import InputError
from grader.streams import set_up_output

if TYPE_CHECKING:
    import typer

COMMANDS = {
    "For students": ("start", "submit", "practice", "list", "metrics"),
    "For teachers": ("init", "check", "generate", "solve", "batch", "send", "gradebook", "rekey", "export"),
    "For a served course": ("serve", "account", "links", "release", "backup"),
}


def build_app(wanted: str = "") -> "typer.Typer":
    """The app with just the `wanted` command, or with all of them if there is no such command."""
    import typer

    from grader.cli.repeats import Command

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Randomized, auto-graded exercises on classification metrics.")(lambda: None)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [wanted] if wanted in panels else panels:
        app.command(name, cls=Command, rich_help_panel=panels[name])(
            import_module(f"grader.cli.{name}").command
        )
    return app


def _fail(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(2)


def _is_output_closed(error: OSError) -> bool:
    """Windows reports a closed pipe as EINVAL, which has other causes too, so the pipe itself is asked."""
    if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
        try:
            print(flush=True)
        except OSError:
            return True
    return False


def _run_if_plain(name: str, words: list[str]) -> None:
    """Exits if it runs the command. Typer still ends it, on Ctrl+C or at an unanswered question."""
    import typer

    from grader.cli.shortcut import plain_values

    command = import_module(f"grader.cli.{name}").command
    if (values := plain_values(command, words)) is not None:
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        app.command(add_help_option=False)(lambda: command(**values))
        app([], prog_name="grade")


def _run() -> None:
    name = "".join(sys.argv[1:2])
    try:
        if any(name in names for names in COMMANDS.values()):
            _run_if_plain(name, sys.argv[2:])
        build_app(name)(prog_name="grade")
    finally:
        print(end="", flush=True)  # now, while a failure can still be handled


def _spare_the_clean_up() -> None:
    """On its way out the interpreter would walk every object once more, and free our caches entry by entry."""
    kept: list[object] = [
        vars(it).copy() for name, it in [*sys.modules.items()] if name.startswith("grader.")
    ]
    kept.append(kept)  # a frozen cycle is never freed
    gc.freeze()


def main() -> None:
    # Collecting garbage during imports costs a third of start-up and frees nothing.
    gc.set_threshold(700_000, 20, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy starts faster, and no matrices are multiplied
    set_up_output()
    if is_windows := sys.platform == "win32":
        windows.mend_arguments()
    try:
        _run()
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        if _is_output_closed(error):  # as by `head`; Python would try once more on its way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        reason = windows.explain_long_path(error) if is_windows else None
        _fail(str(InputError(reason or error.strerror or str(error), error.filename)))
    finally:
        _spare_the_clean_up()
