"""Signing a child in as they would do it themselves."""

from django.test import Client
from django.urls import reverse

from classroom.joining.pictures import pictures_of


def device_of(group, client=None):
    client = client or Client()
    client.post(reverse("classroom:join"), {"code": group.code, "remember": "on"})
    return client


def tap_pictures(client, student, *, right=True):
    symbols = [picture.symbol for picture in pictures_of(student)]
    url = reverse("classroom:pictures", args=[student.pk])
    return client.post(url, {"picture": symbols if right else symbols[::-1]})


def tap_in_browser(page, student, *, right=True):
    for picture in pictures_of(student)[:: 1 if right else -1]:
        page.get_by_role("button", name=str(picture.name), exact=True).click()


def sign_in_by_browser(page, server, student):
    page.goto(f"{server.url}/join/")
    if page.get_by_label("Code", exact=True).count():
        page.get_by_label("Code", exact=True).fill(student.group.code)
        page.get_by_role("button", name="Next").click()
    page.get_by_role("main").get_by_role("link", name=student.name, exact=True).click()
    page.wait_for_load_state()
    tap_in_browser(page, student)
    page.wait_for_url(server.url + reverse("classroom:my-games"))
