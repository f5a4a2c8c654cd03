"""The formats that hold what `printing` makes: kits, a booklet and an animated model."""
