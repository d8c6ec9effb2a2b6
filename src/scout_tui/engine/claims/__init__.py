"""The report checker, a small compiler.

`document` turns Markdown into sentences, `reading` turns each into typed claims without statistics,
`judging` rules on claims without English, and `wording` turns rulings into reasons and rewrites.
"""
