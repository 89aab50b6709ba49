from typing import Annotated

import typer

from grader.cli.options import Lang, TextOrJson, print_json
from grader.language import say


def command(
    output: Annotated[TextOrJson, typer.Option("--format")] = TextOrJson.text, lang: Lang = None
) -> None:
    """Show the sets and exercises in the bank."""
    from grader.render.plain import columns
    from grader.specs import catalogue

    lang = lang or "en"
    sets, exercises = catalogue.sets(lang), catalogue.exercises(lang)
    if output is TextOrJson.json:
        print_json(
            {"sets": [item._asdict() for item in sets], "exercises": [item._asdict() for item in exercises]}
        )
        return

    def table(heads: str, rows: list[list[str]]) -> list[str]:
        head = [say(lang, f"list.{column}") for column in heads.split()]
        return columns([head, *rows], left=len(head))

    set_rows = [[item.id, str(len(item.exercises)), item.title] for item in sets]
    print(say(lang, "list.sets"), *table("id size title", set_rows), "", sep="\n")
    head, *lines = table(
        "id level title in_sets",
        [
            [item.id, catalogue.level_name(item.level, lang), item.title, ", ".join(item.sets)]
            for item in exercises
        ],
    )
    print(say(lang, "list.exercises"), head, sep="\n")
    for place, (item, line) in enumerate(zip(exercises, lines, strict=True)):
        if not place or item.topic != exercises[place - 1].topic:
            print(f"\n{catalogue.topic_name(item.topic, lang)}")
        print(line)
    print("", say(lang, "list.next"), say(lang, "list.practise"), sep="\n")
