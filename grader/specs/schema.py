"""The shape of exercise and set files. It also gives the JSON Schema for editors."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from grader import limits
from grader.errors import did_you_mean
from grader.marking.model import Feedback
from grader.specs.source import Source, Where

_KEYWORDS = ("level", "kind", "feedback")
_SCALAR = {"type": ["string", "number", "boolean"]}
_TEXT = {"anyOf": [_SCALAR, {"type": "object", "additionalProperties": _SCALAR}]}

Expression = Annotated[str, WithJsonSchema(_SCALAR)]
Range = Annotated[str, WithJsonSchema({**_SCALAR, "examples": ["20..90", "0.1..0.9", "100..500 step 50"]})]
Text = Annotated[
    dict[str, str],
    BeforeValidator(lambda text: {"en": text} if isinstance(text, str) else text),
    WithJsonSchema(_TEXT),
]
Several = Annotated[
    list[str],
    BeforeValidator(lambda items: [items] if isinstance(items, str) else items),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}),
]
Points = Annotated[float, Field(ge=0, le=10_000, allow_inf_nan=False)]
Places = Annotated[int, Field(ge=0, le=12)]


def _allow_shorthand(schema: dict[str, Any], model: type["Model"]) -> None:
    if model.shorthand:
        full = dict(schema)
        schema.clear()
        schema["anyOf"] = [_SCALAR, full]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, json_schema_extra=_allow_shorthand)
    shorthand: ClassVar[str] = ""  # the field that a plain string stands for

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, content: Any) -> Any:
        if isinstance(content, str) and cls.shorthand:
            return {cls.shorthand: content}
        if not isinstance(content, dict):
            return content
        tidy = {}
        for name, value in content.items():
            if (key := name.lower()) not in cls.model_fields:
                raise _BadKeyError(name, f"Unknown key '{name}'.{did_you_mean(name, cls.model_fields)}")
            if key in tidy:
                raise _BadKeyError(name, f"'{key}' appears twice.")
            tidy[key] = value.lower() if key in _KEYWORDS and isinstance(value, str) else value
        return {key: value for key, value in tidy.items() if value != ""}


class _BadKeyError(ValueError):
    def __init__(self, name: str, message: str):
        super().__init__(message)
        self.name = name


class ConfusionSpec(Model):
    tp: Range | None = None
    fp: Range | None = None
    fn: Range | None = None
    tn: Range | None = None
    total: Range | None = Field(None, description="How many objects; cells that are left out share them.")
    positives: Range | None = Field(None, description="TP + FN.")
    share: Range | None = Field(None, description="The share of positives in the total.")
    nice: bool = Field(False, description="Precision and recall end within two decimal places.")


class ScoresSpec(Model):
    labels: list[Annotated[Literal["0", "1"], WithJsonSchema({"enum": [0, 1]})]] | None = None
    values: list[Expression] | None = Field(None, max_length=limits.SCORES)
    positives: Range | None = None
    negatives: Range | None = None
    grid: Expression | None = Field(None, description="Scores are multiples of this, between 0 and 1.")
    ties: Range = Field("0", description="How many positive-negative pairs share a score.")
    auc: Range | None = Field(None, description="How good the model is: bounds on its ROC-AUC.")
    file: str | None = Field(None, description="Sample the objects from this CSV, beside the exercise.")
    label_column: str | None = Field(None, description="The file's column of true classes.")
    score_column: str | None = Field(None, description="The file's column of scores.")
    positive_class: str | None = Field(None, description="Which of the file's classes is positive.")
    sorted: bool = Field(False, description="List the objects from the highest score down.")


class ClassesSpec(Model):
    names: list[Text] = Field(min_length=3, max_length=limits.CLASSES)
    right: Several | None = Field(None, description="Diagonal cells: one range, or one for each class.")
    wrong: Several | None = Field(None, description="Other cells: one range, or one for each true class.")
    rows: list[list[Range]] | None = Field(None, description="Every cell; a row is a true class.")


class GivenSpec(Model):
    shorthand = "value"
    value: Range | None = Field(None, description="A number, a range, or an expression over other data.")
    one_of: list[Any] | None = Field(None, min_length=1, description="Numbers, texts, or records of them.")
    confusion: ConfusionSpec | None = None
    classes: ClassesSpec | None = None
    scores: ScoresSpec | None = None


class MistakeSpec(Model):
    value: Expression
    hint: Text


class OptionSpec(Model):
    shorthand = "text"
    text: Text
    right: Expression = Field("false", description="true, or a condition on the data.")
    hint: Text | None = None


class QuestionSpec(Model):
    shorthand = "value"
    value: Expression | None = None
    options: list[OptionSpec] | None = Field(None, min_length=2, max_length=limits.OPTIONS)
    many: bool = Field(False, description="Choose all the options that apply.")
    such_that: Several | None = Field(
        None, description="Conditions on `answer`, a table that the student builds."
    )
    example: Expression | None = Field(None, description="A table that meets `such_that`.")
    kind: Literal["number", "count"] | None = None
    prompt: Text | None = None
    points: Points = 1
    places: Places | None = None
    traps: Several = Field([], description="Mistakes that every variant tells from the answer.")
    mistakes: dict[str, MistakeSpec] = {}
    explain: Text | None = Field(None, description="Added to the worked solution.")


class ExerciseSpec(Model):
    title: Text | None = None
    topic: str = ""
    level: Literal["basic", "intermediate", "advanced"] | None = None
    given: dict[str, GivenSpec] = {}
    require: Several = []
    text: Text = {"en": ""}
    places: Places = 2
    ask: dict[str, QuestionSpec] = Field(min_length=1, max_length=limits.QUESTIONS)


class EntrySpec(Model):
    shorthand = "use"
    use: str | None = Field(None, description="A bank exercise, or a file beside this one.")
    id: str | None = Field(None, description="Another id, to use one exercise twice.")
    points: Points | dict[str, Points] | None = Field(
        None, description="For the whole exercise, or by question."
    )
    places: Places | None = None
    pick: int | None = Field(None, ge=1, description="How many of `of` each student gets.")
    of: list["EntrySpec"] | None = None


class SetSpec(Model):
    title: Text | None = None
    exercises: list[EntrySpec] = Field(min_length=1, max_length=limits.EXERCISES)
    pick: int | None = Field(None, ge=1, description="How many of the exercises each student gets.")
    shuffle: bool = False
    places: Places | None = None
    feedback: Feedback = "none"
    follow_through: float = Field(
        0.5, ge=0, le=1, description="The share of the points for a carried answer."
    )


M = TypeVar("M", bound=Model)

_PLAIN_WORDS = {
    "dict_type": "should be a group of 'name: value' lines",
    "model_type": "should be a group of 'name: value' lines",
    "list_type": "should be a list, as in [a, b]",
    "float_parsing": "should be a number, as in 2 or 0.5",
    "int_parsing": "should be a whole number",
    "bool_parsing": "should be true or false",
    "string_type": "should be one value, or a range such as 20..90; put quotes around a text that starts with [ or {",
}


def validate(model: type[M], source: Source) -> M:
    try:
        return model.model_validate(source.content)
    except ValidationError as error:
        first = error.errors()[0]
        where: Where = first["loc"]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, _BadKeyError):
            raise source.error((*where, cause.name), str(cause)) from None
        name = next(
            (
                part
                for part in reversed(where)
                if isinstance(part, str) and "[" not in part and "-" not in part
            ),
            "",
        )
        if first["type"] == "missing":
            raise source.error(where, f"'{name}:' is missing.") from None
        if first["type"] == "too_long":
            raise source.error(
                where, f"'{name}' is past the limit of {first['ctx']['max_length']:,}."
            ) from None
        if first["type"] == "too_short":
            raise source.error(
                where, f"'{name}' should list at least {first['ctx']['min_length']}."
            ) from None
        problem = _PLAIN_WORDS.get(first["type"]) or first["msg"].removeprefix("Input ")
        raise source.error(where, f"'{name}': {problem}.") from None
