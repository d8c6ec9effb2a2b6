"""The report checker, a small compiler whose narrow waist is the reading.

`document` turns Markdown into passages. `reading` guesses what each asserts, without statistics. `notation` holds the
typed readings and their text form. `judging` rules on readings, without English. `wording` explains the rulings.
`checker` joins them, and `deciding` says when a guess is sure enough for a verdict.
"""
