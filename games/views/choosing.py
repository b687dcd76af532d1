"""From the home page to a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.catalogue import CATALOGUE
from games.catalogue.forms import SetUpForm
from games.models import Player
from games.play.opening import open_table, unfinished_tables
from games.views.finding import game_or_404
from games.visitors.sign_in import current_player, player_or_new_guest

GAMES_TO_RESUME = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "games/home.html", {"games": CATALOGUE.values()})


@require_safe
def chooser(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    tables = unfinished_tables(player)[:GAMES_TO_RESUME] if player else []
    unfinished = [(table.pk, CATALOGUE[table.game]) for table in tables]
    return render(request, "games/chooser.html", {"games": CATALOGUE.values(), "unfinished": unfinished})


@require_POST
def play_now(request: HttpRequest, slug: str) -> HttpResponse:
    table = open_table(player_or_new_guest(request), game_or_404(slug).slug)
    return redirect("games:table", table.pk)


@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    strength = (current_player(request) or Player()).bot_strength
    form = SetUpForm(game, request.POST if request.method == "POST" else None, initial={"strength": strength})
    if not form.is_valid():
        form.order_fields(["opponents", "strength"])
        return render(request, "games/set_up.html", {"game": game, "form": form})
    table = open_table(
        player_or_new_guest(request),
        slug,
        options=form.options,
        seats=form.cleaned_data["opponents"] + 1,
        strength=form.cleaned_data["strength"],
    )
    return redirect("games:table", table.pk)
