"""Checks that what a release documented still works, and that what it stored still opens.

`released.json` holds the answers of the first release, from `record_answers.py`, and `comparison.py` says
which differences are allowed. `tests/fixtures/stored/` holds a player's folder from each release, from
`record_folder.py`. Record nothing again to make a test pass.
"""
