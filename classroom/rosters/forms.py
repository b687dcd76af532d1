import re
from dataclasses import replace
from typing import Any

import webencodings
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.rosters.choices import Choices, Use
from classroom.rosters.headings import Heading
from classroom.rosters.reader import Roster

ENCODINGS = [f"windows-{page}" for page in (*range(1250, 1259), 874)] + ["macintosh", "iso-8859-2", "koi8-u"]
ENCODINGS += ["ibm866", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr", "utf-8", "utf-16le", "utf-16be"]


class ListForm(forms.Form):
    names = forms.CharField(
        label=_("Type or paste names"),
        help_text=_("One child on each line, or with commas between. First names are enough."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "dir": "auto", "autofocus": True}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("CSV, text, Excel or LibreOffice, up to 5 MB. The file is not stored."),
        required=False,
        allow_empty_file=True,
    )

    def clean(self) -> None:
        if self.errors:
            return
        names, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if names.strip() and file:
            raise forms.ValidationError(gettext("You gave both names and a file. Please use one at a time."))
        if not names.strip() and not file:
            raise forms.ValidationError(gettext("Type some names, or choose a file."))


class LayoutForm(forms.Form):
    """Shows how a list was read, beside its first rows, and takes the teacher's corrections."""

    def __init__(self, roster: Roster, data: bytes) -> None:
        super().__init__()
        self.layout = layout = roster.layout
        if len(roster.sheets) > 1:
            self._offer("sheet", gettext("Sheet"), roster.sheet, {title: title for title in roster.sheets})
        if roster.encoding and (layout.chosen.encoding or not roster.encoding.startswith("utf")):
            label = gettext("If letters look wrong, choose the right spelling")
            self._offer("encoding", label, roster.encoding, _spellings(data, roster.encoding))
        rows = {str(row.number): f"{row.number}: {row.filled[0][:30]}" for row in layout.rows[:40]}
        self._offer(
            "heading-row", gettext("Heading row"), layout.header.number, {"0": gettext("No headings")} | rows
        )
        self.settings = [self[name] for name in self.fields]
        shown = [i for n, i in enumerate(layout.columns) if n < 60 or layout.uses[i] != Use.NONE]
        for index in shown:
            self._offer(f"column-{index}", layout.title(index), layout.uses[index], dict(Use.choices))
        self.columns = [self[f"column-{index}"] for index in shown]
        secret = [index for index in shown if layout.headings[index] is Heading.SECRET]
        self.rows = [(row, ["•••" if i in secret else row.cell(i) for i in shown]) for row in layout.body[:5]]
        self.filters = [
            (index, layout.title(index), [(v, n, v in kept) for v, n in layout.counts(index).most_common(50)])
            for index, kept in layout.kept.items()
        ]

    def _offer(self, name: str, label: str, value: object, choices: dict[str, Any]) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, initial=str(value), choices=choices, required=False
        )

    def corrected(self, posted: QueryDict) -> Choices:
        """The choices so far, with whatever was changed on the page."""
        chosen, changed = self.layout.chosen, {}
        for name, field in self.fields.items():
            value = posted.get(name, field.initial)
            if isinstance(field, forms.ChoiceField) and value != field.initial and field.valid_value(value):
                changed[name] = value
        if "sheet" in changed:
            return Choices(sheet=changed["sheet"])
        if "encoding" in changed:
            return replace(chosen, encoding=changed["encoding"], kept={})
        if "heading-row" in changed:
            chosen = replace(chosen, heading_row=int(changed.pop("heading-row")))
        for index, kept in self.layout.kept.items():
            ticked = posted.getlist(f"keep-{index}")
            if str(index) in posted.getlist("filter") and set(ticked) != set(kept):
                chosen = replace(chosen, kept=chosen.kept | {index: ticked})
        if changed:
            uses = chosen.uses | {index: use for index, use in self.layout.uses.items() if use != Use.NONE}
            uses |= {int(name.removeprefix("column-")): Use(value) for name, value in changed.items()}
            chosen = replace(chosen, uses=uses, heading_row=chosen.heading_row or self.layout.header.number)
        return chosen


def _spellings(data: bytes, current: str) -> dict[str, str]:
    """Encodings, each named by what it makes of the first words that are not plain ASCII."""
    words = re.findall(rb'[^\s,;"]{1,40}', data[:100_000])
    sample = b" ".join([word for word in words if not word.isascii()][:3])
    return {e: f"{webencodings.decode(sample, e)[0]} ({e})" for e in [current, *ENCODINGS]}
