"""Every limit on input, set well above what a course needs. docs/limits.md lists them."""

FILE_BYTES = 1_000_000
NESTING = 30
YAML_NODES = 200_000  # after aliases are expanded
EXPRESSION_CHARS = 1_000
EXPRESSION_DEPTH = 120
EXPRESSION_WEIGHT = 5_000  # operations, once derived values are written out
NUMBER_DIGITS = 60
MAGNITUDE = 10**30
EXPONENT = 64
COUNT = 10**12
PLACES = 20
QUESTIONS = 1_000
EXERCISES = 500
OPTIONS = 12
SCORES = 2_000
CLASSES = 12
CURVE_POINTS = 2_500
ANSWER_LINES = 50_000
TABLE_BYTES = 50_000_000  # a roster, a table of answers or an LMS gradebook
WORKBOOK_SWELL = 5  # a workbook may unpack to this many times its limit
STUDENTS = 100_000
SUBMITTED_FILES = 300_000
SUBMITTED_BYTES = 2_000_000_000  # read from all zips together
ID_BYTES = 200  # an id names a folder
UPLOAD_FILES = 20  # read from one Gradescope or VPL upload, the likeliest first
POOL = 1_000  # variants of one exercise in a Moodle, Canvas or PrairieLearn export
