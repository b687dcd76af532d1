import io

from pypdf import PdfReader

from games.catalogue import CATALOGUE
from games.forms import house_rules_query


def test_every_rule_sheet_prints_on_one_page_with_every_house_rule_on(page, server):
    for slug, game in CATALOGUE.items():
        options = {rule.name: list(rule.choices)[-1] if rule.choices else True for rule in game.house_rules}
        page.goto(f"{server.url}/rules/{slug}/?{house_rules_query(game, options)}")
        for paper in ("A4", "Letter"):
            (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            text = sheet.extract_text()
            assert str(game.title) in text
            assert "Who wins" in text
            assert "Print" not in text
