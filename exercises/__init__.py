"""The exercise bank; it ships in the wheel as `grader.exercises`."""
