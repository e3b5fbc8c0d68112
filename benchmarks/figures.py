"""Numbers as the reports print them."""


def rounded(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def duration(seconds):
    units = [("s", 1), ("ms", 1e3), ("µs", 1e6)]
    unit, scale = next((pair for pair in units if seconds * pair[1] >= 1), ("ns", 1e9))
    return f"{rounded(seconds * scale)} {unit}"
