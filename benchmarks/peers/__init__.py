"""Other libraries, each at its best call. Making a peer builds its graph, which is not timed.

A peer that is not installed skips its row.
"""
