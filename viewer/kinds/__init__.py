"""What each kind of puzzle adds to the viewer: its messages, its presenter and its controller."""
