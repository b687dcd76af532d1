from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import violations
from tests.clients import client_for_adult
from tests.factories import GroupFactory


def test_a_teacher_uploads_a_class_and_later_pastes_it_again_with_one_more(server, page, settings):
    group = GroupFactory()
    cookie = client_for_adult(group.teachers.get()).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server.url}])
    roster, students = (
        server.url + reverse(f"classroom:{to}", args=[group.pk]) for to in ("roster", "students")
    )
    sample = settings.BASE_DIR / "seeds" / "sample-roster.csv"

    page.goto(roster)
    page.get_by_label("Or choose a file").set_input_files(sample)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Add the ticked children").dblclick()
    page.wait_for_url(students)
    assert group.students.count() == 28

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(roster)
    page.get_by_label("Type or paste names").fill(sample.read_text(encoding="utf-8") + "Mei,Okoro")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="28 children are already here")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []
    page.get_by_role("button", name="Add the ticked children").click()
    page.wait_for_url(students)
    assert group.students.count() == 29
    assert [student.name for student in group.students.filter(given_name="Mei")] == ["Mei O.", "Mei T."]
