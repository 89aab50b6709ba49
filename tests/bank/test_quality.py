"""The randomized exercises, measured on the variants that `grade check` deals."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cache

import pytest
from sampling import slow
from support import data_in, deal, mark

from grader.authoring.quality import review_set
from grader.specs import bank
from grader.specs.sets import load_set
from grader.variants.search import Search

FIXED = [name for name, path in bank.exercise_files().items() if path.parent.name == "seminar"]
RANDOM = [name for name in bank.exercise_files() if name not in FIXED]
LEVELS = ["basic", "intermediate", "advanced"]

# The area under a 0/1 classifier's curve is the same for either class; its corner is not.
CANCELS_OUT = {("auc_of_labels.auc", "wrong_positive_class")}

review = cache(review_set)


def measured(name):
    return review(name).exercises[0]


@pytest.mark.parametrize("name", [*FIXED, *map(slow, RANDOM)])
def test_check_finds_nothing(name):
    assert review(name).errors + review(name).warnings == []
    assert measured(name).is_random == (name in RANDOM)


@pytest.mark.parametrize("name", RANDOM)
@pytest.mark.slow
def test_constant_guesses_earn_little(name):
    assert (measured(name).numeric_guess_score or 0) <= 0.25
    for question in measured(name).questions:
        assert question.is_random, question.id
        if question.chance:  # 0.1 is three standard errors on 200 variants
            assert question.guess_score <= question.chance + 0.1, question.id


@pytest.mark.parametrize("name", RANDOM)
@pytest.mark.slow
def test_known_mistakes_rarely_pass(name):
    passing = {
        (question.id, mistake)
        for question in measured(name).questions
        for mistake, share in question.passing_mistakes.items()
        if share > 0.02
    }
    assert passing <= CANCELS_OUT


@pytest.mark.parametrize("name", RANDOM)
@pytest.mark.slow
def test_constraints_keep_enough_draws_to_deal_quickly(name):
    assert measured(name).kept_share >= 0.15


@pytest.mark.parametrize("name", RANDOM)
@pytest.mark.slow
def test_the_ranges_leave_room_for_a_draw_with_no_serious_flaw(name):
    search = Search(load_set(name).exercises[0])
    assert sum(not search.is_fair(next(search.fair("tests", str(number)))) for number in range(40)) <= 4


def test_five_sets_hold_every_random_exercise_once_from_easy_to_hard():
    sets = [load_set(name).exercises for name in ("practice", "regression", "ranking", "lift", "calibration")]
    assert sorted(exercise.id for exercises in sets for exercise in exercises) == sorted(RANDOM)
    assert len(sets[0]) >= 36 and sum(map(len, sets[1:])) >= 16
    for exercises in sets:
        levels = [LEVELS.index(exercise.level) for exercise in exercises]
        assert levels == sorted(levels)


def test_basics_and_seminar_share_nine_topics():
    basics, seminar = (
        {exercise.topic for exercise in load_set(name).exercises} for name in ("basics", "seminar")
    )
    assert basics == seminar
    assert len(basics) == 9


@pytest.mark.parametrize(
    "name", [name if name in ("basics", "seminar") else slow(name) for name in bank.set_files()]
)
def test_a_set_hands_out_no_key_and_gives_everybody_the_same_maximum(name):
    assert load_set(name).feedback == "none"
    assert len({variant.max_score for variant in deal(name, 4)}) == 1


def test_ids_are_unique_across_folders():
    stems = [path.stem for path in bank.find("seminar").parents[1].glob("*/*.yml")]
    assert len(stems) == len(set(stems))


@pytest.mark.parametrize("name", FIXED + RANDOM)
def test_russian_always_says_which_accuracy_it_means(name):
    """«Точность» is precision in some courses and accuracy in others."""
    text = bank.find(name).read_text(encoding="utf-8")
    assert re.findall(r"\b[Тт]очност[а-я]+\b(?!\s+\((?:average )?precision\)).{0,20}", text) == []


@pytest.mark.parametrize("name", RANDOM)
def test_the_words_leave_the_rule_for_a_threshold_and_the_negative_label_to_the_set(name):
    text = " ".join(bank.find(name).read_text(encoding="utf-8").split())
    fixed = r"≥|>> or (?:more|above)|threshold or above|оценкой не ниже|не ниже порога|(?:class|класс\w*) 0"
    assert re.findall(rf"(?i).{{0,20}}(?:{fixed})", text) == []


@pytest.mark.parametrize("habit", [ROUND_HALF_UP, ROUND_DOWN])
def test_log_loss_from_the_printed_logarithms_is_right(habit):
    printed = {tenths: round(-(Decimal(tenths) / 10).ln(), 3) for tenths in range(1, 10)}
    for variant in deal("log_loss", 100):
        data = data_in(variant)[0]
        tenths = [int(Decimal(value) * 10) for value in data["model"]["values"]]
        losses = [
            printed[p if label else 10 - p] for p, label in zip(tenths, data["model"]["labels"], strict=True)
        ]
        blunder = int(data["nines"]) * printed[1]
        means = {
            "log_loss.loss": sum(losses) / len(losses),
            "log_loss.with_a_blunder": (sum(losses) + blunder) / (len(losses) + 1),
        }
        typed = {
            name: str(mean.quantize(Decimal(10) ** -variant.by_id[name].places, habit))
            for name, mean in means.items()
        }
        assert {verdict.status for verdict in mark(variant, typed).values()} == {"right"}, data
