"""One address for the three steps: the list, its preview, and the confirmation."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from classroom.access import adult, taught_group
from classroom.models import Group
from classroom.rosters import importing
from classroom.rosters.columns import UnclearColumns, Use
from classroom.rosters.drafts import Draft, seal, unseal
from classroom.rosters.errors import RosterError
from classroom.rosters.forms import ColumnsForm, ListForm
from classroom.rosters.limits import check_preview, check_size
from classroom.rosters.reader import guess_uses, read_sheet
from classroom.rosters.sheets import Sheet

# What a form adds to the size of its file.
ENVELOPE_BYTES = 10_000


@sensitive_post_parameters()
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def roster(request: HttpRequest, group_id: int) -> HttpResponse:
    group = taught_group(request, group_id)
    if request.method != "POST":
        return _ask(request, group, ListForm())
    try:
        # Django drops a file that is too large for memory without a word, so go by the request's size.
        length = request.headers.get("Content-Length", "")
        check_size(int(length) - ENVELOPE_BYTES if length.isdecimal() else 0)
        return _post(request, group)
    except RosterError as error:
        return _ask(request, group, ListForm(), problem=str(error))


def _post(request: HttpRequest, group: Group) -> HttpResponse:
    if "draft" in request.POST:
        return _answer_preview(request, group, unseal(request.POST["draft"], group))
    form = ListForm(request.POST, request.FILES)
    if not form.is_valid():
        return _ask(request, group, form)
    try:
        uses = guess_uses(form.sheet)
        read_sheet(form.sheet, uses)
    except UnclearColumns as error:
        return _preview(request, group, form.sheet, [Use.NONE] * len(form.sheet.columns), problem=str(error))
    except RosterError as error:
        return _ask(request, group, form, problem=str(error))
    return _preview(request, group, form.sheet, uses)


def _answer_preview(request: HttpRequest, group: Group, draft: Draft) -> HttpResponse:
    uses = ColumnsForm(draft.sheet, request.POST).uses() or draft.uses
    if "confirm" not in request.POST:
        return _preview(request, group, draft.sheet, uses)
    if uses != draft.uses:
        problem = _("You changed the columns, so nobody has been added yet. Check the names again.")
        return _preview(request, group, draft.sheet, uses, problem=problem)
    names = read_sheet(draft.sheet, uses).children
    boxes = set(request.POST.getlist("add"))
    ticked = {index for index in range(len(names)) if str(index) in boxes}
    try:
        count = len(importing.add_children(group, names, ticked, draft.members))
    except importing.GroupChanged as error:
        missing = {entry.index for entry in importing.plan(group, names) if entry.is_added} & ticked
        if missing:
            return _preview(request, group, draft.sheet, uses, problem=str(error), ticked=missing)
        messages.success(request, _("Everyone you ticked is here."))
    except RosterError as error:
        return _preview(request, group, draft.sheet, uses, problem=str(error), ticked=ticked)
    else:
        added = ngettext("Added %(count)d child.", "Added %(count)d children.", count) % {"count": count}
        messages.success(request, added if count else _("Nobody new was added."))
    return redirect("classroom:students", group.pk)


def _ask(request: HttpRequest, group: Group, form: ListForm, problem: str = "") -> HttpResponse:
    context = {"group": group, "tab": "students", "form": form, "problem": problem}
    return render(request, "classroom/rosters/list.html", context)


def _preview(
    request: HttpRequest,
    group: Group,
    sheet: Sheet,
    uses: list[Use],
    problem: str = "",
    ticked: set[int] | None = None,
) -> HttpResponse:
    context: dict[str, object] = {
        "group": group,
        "tab": "students",
        "draft": seal(Draft(sheet, uses, importing.membership(group)), group),
        "columns": ColumnsForm.showing(sheet, uses),
    }
    try:
        found = read_sheet(sheet, uses)
        check_preview(len(found.children))
        entries = importing.plan(group, found.children, ticked)
        if ticked is None:
            importing.untick_moved(entries, group, adult(request))
        context["new"] = [entry for entry in entries if not entry.student]
        context["present"] = [entry for entry in entries if entry.student]
        context["left_out"] = found.left_out
        importing.check_room(group, sum(entry.is_added for entry in entries))
    except RosterError as error:
        problem = problem or str(error)
    return render(request, "classroom/rosters/preview.html", context | {"problem": problem})
