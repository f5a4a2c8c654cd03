"""Every assembly of a set of pieces, and which of them come apart. The loops are compiled."""
