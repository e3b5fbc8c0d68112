from typing import final

MOST_SQUARES: int

@final
class LongestSearch:
    def __init__(
        self, neighbours: list[int], dark: int, closed: bool, least: int, most: int
    ) -> None: ...
    @property
    def best(self) -> list[int]: ...
    def run(self, start: int, others: int) -> None: ...
