from typing import final

from ..._core.stopping import Watch

MOST_SQUARES: int

@final
class LongestSearch:
    def __init__(
        self, neighbours: list[int], dark: int, closed: bool, least: int, most: int, watch: Watch
    ) -> None: ...
    @property
    def best(self) -> list[int]: ...
    def run(self, start: int, others: int) -> None: ...
