"""A seat's page, and the form posts that play it."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.forms import house_rules_query
from games.live.screens import game_screen
from games.models import Player, Seat, Table
from games.play.opening import play_again
from games.play.service import Action, act
from games.players import current_player
from games.views.finding import own_seat
from games.views.live import changes_by_itself

LONGEST_NUMBER = 9
LONGEST_REQUEST_ID = 40


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, table_id: int) -> HttpResponse:
    if (player := current_player(request)) is None:
        return signed_out(request)
    if request.method == "POST":
        return _play(request, player, table_id)
    sitting, seat = own_seat(player, table_id)
    context = {
        "table_id": table_id,
        "game": sitting.game,
        "house_rules_query": house_rules_query(sitting.game, sitting.table.options),
        "screen": game_screen(sitting, seat),
        "is_live": changes_by_itself(sitting.table) or player.room_id is not None,
    }
    return render(request, "games/table/page.html", context)


@require_POST
def again(request: HttpRequest, table_id: int) -> HttpResponse:
    if (player := current_player(request)) is None:
        return signed_out(request)
    sitting, _ = own_seat(player, table_id)
    return redirect("games:table", play_again(sitting.table, player).pk)


def signed_out(request: HttpRequest) -> HttpResponse:
    """Mostly a child whose sign-in has gone idle. Their game is still there when they come back."""
    address = reverse("classroom:join")
    return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= LONGEST_NUMBER else None


def _play(request: HttpRequest, player: Player, table_id: int) -> HttpResponse:
    try:
        reply = act(table_id, player, _read_action(request.POST))
    except (Table.DoesNotExist, Seat.DoesNotExist):
        raise Http404 from None
    if "HX-Request" not in request.headers:
        return redirect("games:table", table_id)
    return HttpResponse(game_screen(reply.sitting, reply.seat, reply.refusal))


def _read_action(form: QueryDict) -> Action:
    verb = "move" if "move" in form else form.get("do", "")
    texts = {
        "move": form.get("move", ""),
        "answer": form.get("answer", ""),
        "pick": " ".join(form.getlist("card")),
    }
    request_id = form.get("request", "")
    return Action(
        verb=verb,
        text=texts.get(verb, ""),
        step=whole_number(form.get("step", "")),
        request_id=request_id[:LONGEST_REQUEST_ID] if request_id.isalnum() else "",
        milliseconds=whole_number(form.get("milliseconds", "")),
    )
