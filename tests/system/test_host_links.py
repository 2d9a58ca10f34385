"""The host's commands for people who are locked out."""

import re

import httpx

from tests.server import Server, psiweb
from tests.system.clients import visitor


def test_a_demo_tables_gm_comes_back_at_a_new_address(folder):
    with Server(folder) as server:
        _, table = visitor(server.url)
        new_address = f"http://localhost:{server.port}"
        printed = psiweb("seat", folder=folder, PSIWEB_URL=new_address).stdout
        with httpx.Client(base_url=new_address, timeout=30) as browser:
            assert browser.get(table).status_code == 404
            link = re.search(r"http\S+", printed)[0]
            token = re.search(r'data-csrf="(\w+)"', browser.get(link).text)[1]
            assert browser.post(link, data={"csrfmiddlewaretoken": token}).headers["Location"] == table
            assert browser.get(f"{table}roster/").status_code == 200
        assert "No guest's seat fits" in psiweb("seat", "nobody", folder=folder).stderr


def test_the_password_command_finds_an_account_by_any_spelling(folder):
    psiweb("password", "Дарья", "--create", folder=folder, stdin="three blind mice\n")
    assert "of Дарья is set" in psiweb("password", "ДАРЬЯ", folder=folder, stdin="four and twenty\n").stdout
