from enum import StrEnum


class Refusal(StrEnum):
    STALE = "stale"
    ILLEGAL = "illegal"
    ADD_FIRST = "add-first"
    NOT_A_NUMBER = "not-a-number"
    NO_CARDS_PICKED = "no-cards-picked"
    PAUSED = "paused"
    TOO_LATE = "too-late"


class Refused(Exception):
    """The action changed nothing."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason
