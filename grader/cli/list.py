from enum import Enum
from typing import Annotated

import typer

from grader.cli.options import Lang, print_json
from grader.language import pick, say
from grader.render.plain import columns
from grader.specs import bank


class Format(str, Enum):
    text = "text"
    json = "json"


def command(output: Annotated[Format, typer.Option("--format")] = Format.text, lang: Lang = None) -> None:
    """Show the sets and exercises in the bank."""
    from grader.specs.source import read_source

    lang = lang or "en"

    def described(name: str, text: str) -> dict[str, str]:
        title = read_source(name, text).content.get("title", name)
        return {"id": name, "title": pick(title, lang) if isinstance(title, dict) else title}

    listing = {
        part: [described(name, path.read_text("utf-8")) for name, path in files.items()]
        for part, files in (("sets", bank.set_files()), ("exercises", bank.exercise_files()))
    }
    if output is Format.json:
        return print_json(listing)
    for part, entries in listing.items():
        print(
            say(lang, f"list.{part}"),
            *columns([list(entry.values()) for entry in entries], left=2),
            "",
            sep="\n",
        )
    return print(say(lang, "list.next"))
