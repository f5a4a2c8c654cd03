"""Checks that whatever the released version (commit 255c457) offered or stored still works.

`released.json` holds that version's answers, as written by `record.py`. If a test here fails, mend the
program, and do not record again. `comparison.py` says which differences are allowed.
"""
