"""Designing puzzles whose pieces each slide along one fixed axis."""
