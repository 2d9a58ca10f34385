"""How long a browser takes to show a roll."""

from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.data import lengthen_log
from benchmarks.tables import table_of_six
from campaigns.changes import announce
from play.log import history
from tests import chromium
from tests.proxy import Proxy

# From the feed's event to the end of the layout that shows its card.
_TIMING = """
const listen = EventSource.prototype.addEventListener;
window.taken = [];
EventSource.prototype.addEventListener = function (name, handler) {
  listen.call(this, name, (event) => {
    const start = performance.now();
    handler(event);
    if (name === "entry") taken.push((document.body.offsetHeight, performance.now() - start));
  });
};
"""


def slowest_behind_a_tunnel(server, rounds=10):
    """Seconds from a roll until its card shows, behind a proxy that holds streams. The first is as the page opens."""
    with sync_playwright() as playwright, Proxy(server, holds_streams=True) as proxy:
        browser, table, times = chromium.launch(playwright), table_of_six(), []
        page = chromium.open_page(browser, proxy.url, table.other)
        page.goto(table.url("table"))
        for _ in range(rounds):
            start, entry = perf_counter(), table.owner.roll(table.hero, "attribute-roll")
            page.wait_for_function("(id) => document.getElementById(id)", arg=f"e-{entry.uuid}")
            times.append(perf_counter() - start)
        browser.close()
    return f"the others took at most {max(times[1:]):.2f} s", max(times)


def browser_time(server, rounds=50):
    """Median seconds to show a roll after 2,000 live ones, and after 10. The latter page is opened anew each time."""
    with sync_playwright() as playwright:
        browser, tables = chromium.launch(playwright), [table_of_six() for _ in range(2)]
        pages = [chromium.open_page(browser, server.url, table.owner) for table in tables]

        def show(n, count):
            table, page = tables[n], pages[n]
            lengthen_log(table.last, table.last.seq + count)
            announce(table.id, "log")
            page.locator(f"#e-{history.newest(table.owner.viewer)}").wait_for()
            page.wait_for_timeout(250)
            return page.evaluate("taken.at(-1)") / 1000

        def open_afresh(n):
            pages[n].goto(tables[n].url("table"))
            pages[n].locator("#feed[data-state=live]").wait_for(state="attached")

        for n, page in enumerate(pages):
            page.add_init_script(_TIMING)
            tables[n].owner.roll(tables[n].hero, "mental-stun", tables[n].foe, modifier=9)
            open_afresh(n)
        for _ in range(40):
            show(0, 50)
        many, few = [], []
        for _ in range(rounds):
            open_afresh(1)
            show(1, 10)
            few.append(show(1, 1))
            many.append(show(0, 1))
        browser.close()
    return median(many), median(few)
