"""Short ways to lay out a table and play on it."""

from games.engine import Move, parse_cards
from games.engine.cards import without


def stacked(rules, top, seats, options=None):
    """A whole pack with these cards on top."""
    cards = parse_cards(top)
    rest = rules.pack(rules.read_options(options), seats)
    for card in cards:
        rest = without(rest, card)
    return cards + rest


def deal(rules, *hands, then="", **options):
    """A first round with these hands, followed in the pack by the cards in `then`."""
    pack = stacked(rules, " ".join((*hands, then)), len(hands), options)
    return rules.start(len(hands), 1, options, pack)


def piles(*texts):
    return tuple(map(parse_cards, texts))


def legal(rules, state, seat):
    return [str(move) for move in rules.legal_moves(state, seat)]


def act(rules, state, seat, *moves):
    for move in moves:
        state, _ = rules.apply(state, seat, Move.parse(move))
    return state


def turns(rules, state, *moves):
    """Plays each move for whoever's turn it is."""
    for move in moves:
        state = act(rules, state, state.turn, move)
    return state
