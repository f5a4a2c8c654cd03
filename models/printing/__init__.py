"""Everything that an export is made of: printed parts and their joints, plates, the booklet and the files."""
