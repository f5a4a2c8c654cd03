"""What a maker needs: printed parts and their joints, plates, and the pages of the booklet."""
