"""Events, told in words to one seat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.card_names import SUIT_NAMES, the_card
from games.catalogue import Game
from games.engine import Cards, Event
from games.faces import FACES
from games.models import Seat


@dataclass(frozen=True, slots=True)
class Beat:
    """One thing that happened, which the page plays back."""

    number: int
    seat: int | None
    own: bool
    line: str
    """Without the player's name, for their speech bubble."""
    sentence: str
    cards: Cards
    source: str
    target: str


def seat_name(seat: Seat) -> str:
    if seat.player is None:
        return str(FACES[seat.bot_face].bot_name)
    # Anyone with its code can sit at a private table, so all go by made-up names there.
    return ("" if seat.table.code else seat.player.name) or str(FACES[seat.player.face].guest_name)


def tell(
    game: Game, events: Iterable[tuple[int, Event]], viewer: int, names: Sequence[str]
) -> Iterator[Beat]:
    """The numbered events that the viewer saw and that the game has words for."""
    for number, event in events:
        line = game.lines.get(event.kind)
        own = event.seat == viewer
        if line is None or not event.seen_by(viewer) or (own and not line.own):
            continue
        text = str(line.own if own else line.other) % {
            "card": the_card(event.cards[0]) if event.cards else "",
            "suit": SUIT_NAMES[event.suit] if event.suit else "",
        }
        sentence = text
        if event.seat is not None and not own:
            sentence = _("%(name)s %(did_something)s") % {"name": names[event.seat], "did_something": text}
        source, target = (
            zone.format(seat=event.seat, place=event.place) for zone in (line.source, line.target)
        )
        yield Beat(number, event.seat, own, text, sentence, event.cards, source, target)
