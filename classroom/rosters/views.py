"""One address for the three steps: the list, its preview, and the confirmation."""

from collections.abc import Mapping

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
from classroom.rosters import importing, limits
from classroom.rosters.choices import Choices
from classroom.rosters.drafts import Draft, seal, unseal
from classroom.rosters.errors import RosterError
from classroom.rosters.forms import LayoutForm, ListForm
from classroom.rosters.reader import Reason, Roster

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
        limits.check(size=int(length) - ENVELOPE_BYTES if length.isdecimal() else 0)
        return _post(request, group)
    except RosterError as error:
        return _ask(request, group, ListForm(), problem=str(error))


def _post(request: HttpRequest, group: Group) -> HttpResponse:
    if "draft" in request.POST:
        return _answer_preview(request, group, unseal(request.POST["draft"], group))
    form = ListForm(request.POST, request.FILES)
    if not form.is_valid():
        return _ask(request, group, form)
    file = form.cleaned_data["file"]
    data = file.read() if file else form.cleaned_data["names"].encode("utf-8-sig")
    try:
        found = Roster(data, Choices())
        # Typed names are best mended where they were typed, and a file in the preview.
        if not file and not found.questions and len(found.layout.columns) == 1:
            found.check()
        limits.check(previewed=0 if found.questions else len(found.children))
    except RosterError as error:
        return _ask(request, group, form, problem=str(error))
    return _preview(request, group, data, found)


def _answer_preview(request: HttpRequest, group: Group, draft: Draft) -> HttpResponse:
    posted, found = request.POST, Roster(draft.data, draft.chosen)
    chosen = LayoutForm(found, draft.data).corrected(posted)
    for number, (_label, answer) in enumerate(found.questions[0].answers if found.questions else []):
        chosen = answer if posted.get("answer") == str(number) else chosen
    if chosen != draft.chosen or "confirm" not in posted:
        problem = _("You changed the columns, so nobody has been added yet. Check the names again.")
        try:
            found = Roster(draft.data, chosen)
        except RosterError as error:
            return _preview(request, group, draft.data, found, str(error))
        return _preview(request, group, draft.data, found, problem if "confirm" in posted else "")
    said = {index: posted.get(f"same-{index}", "") for index in range(len(found.children))}
    boxes = set(posted.getlist("add"))
    back = {i: row.name for i, row in enumerate(found.left_out, len(said)) if row.name and str(i) in boxes}
    names = [*found.children, *back.values()]
    # A row that was ticked back in an earlier import is here already.
    absent = {entry.index for entry in importing.plan(group, names) if not entry.student}
    ticked = {i for i in said if str(i) in boxes or said[i] == "new"} | (absent - set(said))
    same = {index: int(key) for index, key in said.items() if key.isdecimal() and len(key) < 20}
    try:
        if not back:
            found.check()
        limits.check(previewed=len(names))
        count = len(importing.add_children(group, names, ticked, same, draft.members))
    except importing.GroupChanged as error:
        if absent & ticked:
            return _preview(request, group, draft.data, found, str(error))
        messages.success(request, _("Everyone you ticked is here."))
    except RosterError as error:
        return _preview(request, group, draft.data, found, str(error), ticked, same)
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
    data: bytes,
    found: Roster,
    problem: str = "",
    ticked: set[int] | None = None,
    same: Mapping[int, int] = {},
) -> HttpResponse:
    rows = list(enumerate(found.left_out, len(found.children)))
    # A child who is repeated forty times is shown once.
    repeats = {row.text: index for index, row in reversed(rows) if row.reason == Reason.REPEAT}
    context: dict[str, object] = {
        "group": group,
        "tab": "students",
        "draft": seal(Draft(data, found.layout.chosen, importing.membership(group)), group),
        "layout": LayoutForm(found, data),
        "question": next(iter(found.questions), None),
        "left_out": [(i, row) for i, row in rows if row.reason != Reason.REPEAT or repeats[row.text] == i],
        "ticked": [i for i, _row in rows if ticked is not None and str(i) in request.POST.getlist("add")],
        "own_groups": adult(request).taught_groups.all(),
    }
    try:
        if not found.questions:
            found.check()
            limits.check(previewed=len(found.children))
            entries = importing.plan(group, found.children, ticked, same)
            context["asked"] = [entry for entry in entries if entry.candidates]
            context["new"] = [entry for entry in entries if not entry.student and not entry.candidates]
            context["present"] = [entry for entry in entries if entry.student and not entry.candidates]
            importing.check_room(group, sum(entry.is_added for entry in entries))
    except RosterError as error:
        problem = problem or str(error)
    return render(request, "classroom/rosters/preview.html", context | {"problem": problem})
