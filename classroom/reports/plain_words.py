"""What the figures mean, in sentences for a child's adults at home."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.reports.figures import Accuracy


def accuracy_in_words(accuracy: Accuracy) -> list[str]:
    """What the figure means, to stand beside it."""
    sentences = []
    if accuracy.percent is not None:
        sentences.append(_how_often(accuracy.percent))
    elif accuracy.hinted and accuracy.hinted == accuracy.sums:
        sentences.append(_("Every sum was done with a hint. Trying a few without one is a good next step."))
    elif accuracy.sums:
        sentences.append(_("A game or two more will show how it is going."))
    if slips := accuracy.slips:
        words = ngettext(
            "In %(sums)d sum the adding was right, but a rule of the game was mixed up.",
            "In %(sums)d sums the adding was right, but a rule of the game was mixed up.",
            slips,
        )
        sentences.append(words % {"sums": slips})
    return sentences


def _how_often(percent: int) -> str:
    if percent == 100:
        return _("Every one of those was right.")
    if percent >= 90:
        return _("Nearly all of those were right.")
    if percent > 50:
        return _("Most of those were right. A miss costs nothing in the game, and gets a second try.")
    return _("These sums are still hard. Hints are there to be used, and an easier level may help.")
