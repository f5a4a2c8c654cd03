"""The dialogs that more than one screen opens.

A dialog is a `Dialog` whose `build` passes a column of the items in `viewer/ui/layout.py` to `dialog_panel`.
`share.py` is the shortest.
"""
