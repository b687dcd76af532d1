from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.rosters.columns import Use
from classroom.rosters.errors import RosterError
from classroom.rosters.limits import check_preview
from classroom.rosters.reader import open_file, open_text
from classroom.rosters.sheets import Sheet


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
        help_text=_("CSV, text or Excel (.xlsx), up to 5 MB. The file is not stored."),
        required=False,
        allow_empty_file=True,
    )

    sheet: Sheet

    def clean(self) -> None:
        if self.errors:
            return
        names, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if names.strip() and file:
            raise forms.ValidationError(gettext("You gave both names and a file. Please use one at a time."))
        if not names.strip() and not file:
            raise forms.ValidationError(gettext("Type some names, or choose a file."))
        try:
            self.sheet = open_file(file.read()) if file else open_text(names)
            check_preview(len(self.sheet.lines))
        except RosterError as error:
            raise forms.ValidationError(str(error)) from error


class ColumnsForm(forms.Form):
    """Asks what each column holds, showing its first few values."""

    def __init__(self, sheet: Sheet, data: Any = None) -> None:
        super().__init__(data)
        for index, column in enumerate(sheet.columns):
            self.fields[f"column-{index}"] = forms.TypedChoiceField(
                label=column.heading or gettext("Column %(number)d") % {"number": column.number},
                help_text=format_html("<bdi>{}</bdi>", " · ".join(sheet.values(index)[:3])),
                choices=Use.choices,
                coerce=Use,
            )

    @classmethod
    def showing(cls, sheet: Sheet, uses: list[Use]) -> "ColumnsForm":
        return cls(sheet, {f"column-{index}": use for index, use in enumerate(uses)})

    def uses(self) -> list[Use] | None:
        return list(self.cleaned_data.values()) if self.is_valid() else None
